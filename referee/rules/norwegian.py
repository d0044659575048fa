"""What `english` says about a move, in Norwegian bokmål."""

from referee.rules import four_alike, speed, vandtia
from referee.rules.cards import Rank
from referee.rules.moves import Move, Resync, Show
from referee.rules.rulings import Code, Detail, EventKind

AND, OR = "og", "eller"
NOTHING = "ingenting"
UNREAD = "et ulest kort"
STANDS = "Spillet gikk videre, så det blir liggende."

_NAMES = "toer treer firer femmer sekser sjuer åtter nier tier knekt dame konge"
RANKS = {rank: f"en {name}" for rank, name in zip(Rank, _NAMES.split(), strict=False)} | {Rank.ACE: "et ess"}

LEGAL: dict[type[Move], str] = {
    Show: "{by} viste {cards}.",
    Resync: "Dommeren så på bordet på nytt.",
    speed.Play: "{by} la {cards} på bunke {pile}.",
    speed.Race: "{cards} kom til bunke {pile} samtidig.",
    speed.Flip: "{cards} ble snudd.",
    speed.Draw: "{by} trakk et kort.",
    speed.Deal: "Kortene ble delt ut på nytt.",
    four_alike.Lift: "{by} tok opp bunke {pile}.",
    four_alike.Drop: "{by} la ned bunken.",
    four_alike.Swap: "{by} byttet {cards} mot {taken}.",
    four_alike.Done: "{by} la {cards} til side.",
    four_alike.Call: "{by} ropte Stress.",
    four_alike.Timeout: "Ingen har byttet på en stund.",
    vandtia.Swap: "{by} la {cards} åpent og tok {taken}.",
    vandtia.Lay: "{by} la {cards} på de åpne kortene til {to}.",
    vandtia.Play: "{by} la {cards}.",
    vandtia.Chance: "{by} tok sjansen og fikk {cards}.",
    vandtia.Blind: "{by} snudde {cards}.",
    vandtia.Pickup: "{by} la ikke noe kort.",
}

_CHECK = "Sjekk kortene på bordet."
_BACK = "Ta tilbake {cards}."

FOULS: dict[Code, tuple[str, str]] = {
    Code.GAME_OVER: ("Spillet er allerede slutt.", "Start et nytt spill."),
    Code.OPTION_OFF: ("Det er ikke lov med disse husreglene.", "Ta det tilbake."),
    Code.WRONG_PHASE: ("Spillet har ikke begynt ennå.", "Vent på starten."),
    Code.PLAYER_OUT: ("{player} er allerede ute og har ingen kort.", "De andre spiller videre."),
    Code.NO_PILE: ("{by} holder ingen bunke.", "Ta opp en bunke først."),
    Code.TWO_PILES: ("{by} holder allerede bunke {pile}.", "Legg den ned før du tar en ny."),
    Code.PILE_DONE: ("Bunke {pile} hos {by} er allerede ferdig.", "La den ligge, og ta en annen."),
    Code.CENTRE_COUNT: (
        "{by} ga {cards} og tok {taken}; det skal alltid ligge fire kort i midten.",
        "Legg tilbake, og bytt ett mot ett.",
    ),
    Code.ONE_AT_A_TIME: ("{by} må flytte ett kort om gangen.", "Legg tilbake, og prøv igjen med ett."),
    Code.MIXED_RANKS: ("{by} la {cards} sammen, men de er ikke like.", "Ta dem tilbake, og velg én verdi."),
    Code.OUT_OF_TURN: ("Det er {player} sin tur, ikke {by} sin.", "Ta det tilbake, og la {player} spille."),
    Code.EMPTY_STOCK: ("{by} kan ikke trekke; trekkbunken er tom.", "Fortsett uten å trekke."),
    Code.HAND_LIMIT: ("{by} har allerede fem kort.", "Legg kortet tilbake i trekkbunken."),
    Code.WRONG_SOURCE: (
        "{by} må spille hånden først, så de åpne kortene, og de skjulte til slutt.",
        "Legg kortene tilbake.",
    ),
    Code.NOT_HELD: ("{player} har ikke {card} der.", _CHECK),
    Code.DUPLICATE_CARD: ("{card} er allerede sett et annet sted.", "Sjekk kortet og kortstokken."),
    Code.NOT_IN_CENTRE: (
        "{by} ville ta {card}, men det ligger ikke i midten.",
        "Behold {cards}, og velg på nytt.",
    ),
    Code.REFILL_FIRST: ("{player} har færre enn fem kort.", "Fyll opp hånden først."),
    Code.EMPTY_PILE: ("Bunken er tom, så alt passer.", "{by} legger et kort."),
    Code.CAN_PLAY: ("{player} kan fortsatt legge {card}.", "Legg tilbake, og spill et kort."),
    Code.MUST_CHANCE: ("{by} må ta sjansen før bunken tas inn.", "Prøv det øverste kortet i trekkbunken."),
    Code.WRONG_OPENER: (
        "{by} åpnet med {cards}, men {player} har {card}, som kommer før.",
        "Ta det tilbake; det laveste kortet åpner.",
    ),
    Code.TOO_LATE: ("{player} kom rett før {by}.", "Uflaks! Ta tilbake {cards}."),
    Code.NOT_ADJACENT: ("{by} la {cards} på {top}; bare {fitting} passer.", _BACK),
    Code.TOO_LOW: (
        "{by} la {cards}, som er lavere enn {top}; av de lavere kortene passer bare {lower}.",
        _BACK,
    ),
    Code.NOT_FOUR_ALIKE: ("{by} la {cards} til side, men det er ikke fire like.", "Ta opp bunken igjen."),
    Code.FALSE_CALL: ("{by} ropte Stress, men bunke {pile} er ikke fire like.", "Spill videre."),
    Code.UNPROVEN_CALL: ("{by} ropte Stress, men noen kort er ikke sett.", "Vis alle bunkene, og rop igjen."),
    Code.NO_MATCH: ("{to} har ikke noe åpent kort som er likt {cards}.", _BACK),
    Code.MUST_STACK: (
        "{by} har allerede et åpent kort som er likt {cards}.",
        "Gjør om byttet, og legg det på det kortet.",
    ),
    Code.NO_PLACE: ("{by} har ingen ledig plass til {cards}.", "Gjør om byttet."),
    Code.BANNED_FINISH: ("{by} kan ikke gå ut på {cards}.", _BACK),
}

MOVE_FOULS: dict[tuple[type[Move], Code], tuple[str, str]] = {
    (speed.Race, Code.NOT_ADJACENT): (
        "{cards} passer ikke på {top}; bare {fitting} passer.",
        "Ta tilbake begge kortene.",
    ),
    (speed.Flip, Code.NOT_HELD): ("{card} er ikke blant kortene som kan snus.", _CHECK),
    (speed.Draw, Code.OPTION_OFF): ("Trekking føres ikke; hånden regnes som fylt straks.", "Spill videre."),
    (speed.Deal, Code.OPTION_OFF): (
        "Det er ikke lov å dele ut på nytt midt i runden.",
        "Spill runden ferdig.",
    ),
    (four_alike.Timeout, Code.OPTION_OFF): ("Det er ingen tidsgrense i dette spillet.", "Spill videre."),
    (vandtia.Swap, Code.WRONG_PHASE): (
        "{by} kan ikke bytte etter at første kort er lagt.",
        "Gjør om byttet.",
    ),
    (vandtia.Lay, Code.OPTION_OFF): ("{by} kan ikke legge på der etter at første kort er lagt.", _BACK),
    (vandtia.Chance, Code.OPTION_OFF): (
        "Det er ikke lov å ta sjansen.",
        "Legg et kort, eller ta inn bunken.",
    ),
    (vandtia.Chance, Code.NOT_HELD): ("{card} er ikke øverst i trekkbunken.", _CHECK),
    (vandtia.Pickup, Code.WRONG_SOURCE): ("{by} har bare skjulte kort igjen.", "Snu ett av dem."),
}

DETAILS: dict[Detail, tuple[str, str]] = {
    Detail.BETWEEN_ROUNDS: ("Runden er over.", "Del ut på nytt."),
    Detail.BY_COUNTING: (
        "Opptellingen viser at {fitting} fortsatt kan legges.",
        "Legg tilbake, og se en gang til.",
    ),
    Detail.EMPTY_HAND: ("{by} har ingen kort på hånden.", "Trekk fra trekkbunken først."),
    Detail.NOT_ASIDE: (
        "{by} ropte Stress, men bunke {pile} er ikke lagt til side.",
        "Legg alle bunkene til side først.",
    ),
    Detail.HELPED: ("{by} har lagt et forbudt kort i denne turen, og kan ikke gå ut i den.", _BACK),
    Detail.PASSED: ("{by} sa pass.", ""),
}

EVENTS: dict[EventKind, str] = {
    EventKind.WIN: "{player} vinner!",
    EventKind.HINDSIGHT: "{player} satt tidligere med et kort som skulle vært lagt.",
    EventKind.STALEMATE: "Patt: ingen kan noen gang legge igjen.",
    EventKind.DEADLOCK: "Ingen kan legge. Snu to nye kort.",
    EventKind.REBUILD: "Kortene under de øverste ble stokket til en ny reserve.",
    EventKind.REPLAY: "Begge kortene passer. Ta dem tilbake, og prøv igjen.",
    EventKind.ROUND: "{player} vinner runden. Del ut på nytt.",
    EventKind.COMPLETE: "{player} har fire like.",
    EventKind.FORCED_SWAP: "Alle må bytte et kort nå.",
    EventKind.SWAP_MISSED: "{player} byttet ikke i tide.",
    EventKind.BURN: "Bunken vendes.",
    EventKind.INSERT: "{player} stakk inn et likt kort utenfor tur.",
    EventKind.PICKUP: "{player} tar inn bunken.",
    EventKind.OUT: "{player} er ute.",
    EventKind.LOSER: "{player} er den siste med kort.",
}
