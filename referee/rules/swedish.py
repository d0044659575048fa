"""What `english` says about a move, in Swedish."""

from referee.rules import four_alike, speed, vandtia
from referee.rules.cards import Rank
from referee.rules.moves import Move, Resync, Show
from referee.rules.rulings import Code, Detail, EventKind

AND, OR = "och", "eller"
NOTHING = "ingenting"
UNREAD = "ett oläst kort"
STANDS = "Spelet gick vidare, så det ligger kvar."

_NAMES = "tvåa trea fyra femma sexa sjua åtta nia tia knekt dam kung"
RANKS = {rank: f"en {name}" for rank, name in zip(Rank, _NAMES.split(), strict=False)} | {Rank.ACE: "ett ess"}

LEGAL: dict[type[Move], str] = {
    Show: "{by} visade {cards}.",
    Resync: "Domaren tittade på bordet på nytt.",
    speed.Play: "{by} lade {cards} på hög {pile}.",
    speed.Race: "{cards} nådde hög {pile} samtidigt.",
    speed.Flip: "{cards} vändes upp.",
    speed.Draw: "{by} drog ett kort.",
    speed.Deal: "Korten delades ut igen.",
    four_alike.Lift: "{by} tog upp hög {pile}.",
    four_alike.Drop: "{by} lade ner högen.",
    four_alike.Swap: "{by} bytte {cards} mot {taken}.",
    four_alike.Done: "{by} lade {cards} åt sidan.",
    four_alike.Call: "{by} ropade Stress.",
    four_alike.Timeout: "Ingen har bytt på ett tag.",
    vandtia.Swap: "{by} lade {cards} öppet och tog {taken}.",
    vandtia.Lay: "{by} lade {cards} på de öppna korten hos {to}.",
    vandtia.Play: "{by} lade {cards}.",
    vandtia.Chance: "{by} chansade och fick {cards}.",
    vandtia.Blind: "{by} vände upp {cards}.",
    vandtia.Pickup: "{by} lade inget kort.",
}

_CHECK = "Kontrollera korten på bordet."
_BACK = "Ta tillbaka {cards}."

FOULS: dict[Code, tuple[str, str]] = {
    Code.GAME_OVER: ("Spelet är redan slut.", "Börja ett nytt spel."),
    Code.OPTION_OFF: ("Det är inte tillåtet med de här husreglerna.", "Ta tillbaka det."),
    Code.WRONG_PHASE: ("Spelet har inte börjat än.", "Vänta på starten."),
    Code.PLAYER_OUT: ("{player} är redan ute och har inga kort.", "De andra spelar vidare."),
    Code.NO_PILE: ("{by} håller ingen hög.", "Ta upp en hög först."),
    Code.TWO_PILES: ("{by} håller redan hög {pile}.", "Lägg ner den innan du tar en ny."),
    Code.PILE_DONE: ("Hög {pile} hos {by} är redan klar.", "Låt den ligga och ta en annan."),
    Code.CENTRE_COUNT: (
        "{by} gav {cards} och tog {taken}; det ska alltid ligga fyra kort i mitten.",
        "Lägg tillbaka och byt ett mot ett.",
    ),
    Code.ONE_AT_A_TIME: ("{by} måste flytta ett kort i taget.", "Lägg tillbaka och försök igen med ett."),
    Code.MIXED_RANKS: ("{by} lade {cards} ihop, men de är inte lika.", "Ta tillbaka dem och välj en valör."),
    Code.OUT_OF_TURN: (
        "Det är {player} som ska lägga, inte {by}.",
        "Ta tillbaka det och låt {player} spela.",
    ),
    Code.EMPTY_STOCK: ("{by} kan inte dra; talongen är slut.", "Fortsätt utan att dra."),
    Code.HAND_LIMIT: ("{by} har redan fem kort.", "Lägg tillbaka kortet på talongen."),
    Code.WRONG_SOURCE: (
        "{by} måste spela handen först, sedan de öppna korten och sist de dolda.",
        "Lägg tillbaka korten.",
    ),
    Code.NOT_HELD: ("{player} har inte {card} där.", _CHECK),
    Code.DUPLICATE_CARD: ("{card} har redan setts någon annanstans.", "Kontrollera kortet och leken."),
    Code.NOT_IN_CENTRE: (
        "{by} ville ta {card}, men det ligger inte i mitten.",
        "Behåll {cards} och välj igen.",
    ),
    Code.REFILL_FIRST: ("{player} har färre än fem kort.", "Fyll på handen först."),
    Code.EMPTY_PILE: ("Högen är tom, så allt passar.", "{by} lägger ett kort."),
    Code.CAN_PLAY: ("{player} kan fortfarande lägga {card}.", "Lägg tillbaka och spela ett kort."),
    Code.MUST_CHANCE: ("{by} måste chansa innan högen tas upp.", "Pröva det översta kortet i talongen."),
    Code.WRONG_OPENER: (
        "{by} började med {cards}, men {player} har {card}, som går före.",
        "Ta tillbaka det; det lägsta kortet börjar.",
    ),
    Code.TOO_LATE: ("{player} hann precis före {by}.", "Otur! Ta tillbaka {cards}."),
    Code.NOT_ADJACENT: ("{by} lade {cards} på {top}; bara {fitting} passar.", _BACK),
    Code.TOO_LOW: (
        "{by} lade {cards}, som är lägre än {top}; av de lägre korten passar bara {lower}.",
        _BACK,
    ),
    Code.NOT_FOUR_ALIKE: ("{by} lade {cards} åt sidan, men det är inte fyra lika.", "Ta upp högen igen."),
    Code.FALSE_CALL: ("{by} ropade Stress, men hög {pile} är inte fyra lika.", "Spela vidare."),
    Code.UNPROVEN_CALL: (
        "{by} ropade Stress, men några kort har inte setts.",
        "Visa alla högar och ropa igen.",
    ),
    Code.NO_MATCH: ("{to} har inget öppet kort av samma valör som {cards}.", _BACK),
    Code.MUST_STACK: (
        "{by} har redan ett öppet kort av samma valör som {cards}.",
        "Ångra bytet och lägg det på det kortet.",
    ),
    Code.NO_PLACE: ("{by} har ingen ledig plats för {cards}.", "Ångra bytet."),
    Code.BANNED_FINISH: ("{by} får inte gå ut på {cards}.", _BACK),
}

MOVE_FOULS: dict[tuple[type[Move], Code], tuple[str, str]] = {
    (speed.Race, Code.NOT_ADJACENT): (
        "{cards} passar inte på {top}; bara {fitting} passar.",
        "Ta tillbaka båda korten.",
    ),
    (speed.Flip, Code.NOT_HELD): ("{card} finns inte bland korten som kan vändas upp.", _CHECK),
    (speed.Draw, Code.OPTION_OFF): (
        "Dragna kort noteras inte; handen räknas som påfylld direkt.",
        "Spela vidare.",
    ),
    (speed.Deal, Code.OPTION_OFF): ("Man får inte ge om mitt i en omgång.", "Spela klart omgången."),
    (four_alike.Timeout, Code.OPTION_OFF): ("Det finns ingen tidsgräns i det här spelet.", "Spela vidare."),
    (vandtia.Swap, Code.WRONG_PHASE): ("{by} får inte byta när första kortet är lagt.", "Ångra bytet."),
    (vandtia.Lay, Code.OPTION_OFF): ("{by} får inte lägga på där när första kortet är lagt.", _BACK),
    (vandtia.Chance, Code.OPTION_OFF): (
        "Det är inte tillåtet att chansa.",
        "Lägg ett kort eller ta upp högen.",
    ),
    (vandtia.Chance, Code.NOT_HELD): ("{card} ligger inte överst i talongen.", _CHECK),
    (vandtia.Pickup, Code.WRONG_SOURCE): ("{by} har bara dolda kort kvar.", "Vänd upp ett av dem."),
}

DETAILS: dict[Detail, tuple[str, str]] = {
    Detail.BETWEEN_ROUNDS: ("Omgången är slut.", "Ge igen."),
    Detail.BY_COUNTING: (
        "Räkningen visar att {fitting} fortfarande kan läggas.",
        "Lägg tillbaka och titta igen.",
    ),
    Detail.EMPTY_HAND: ("{by} har inget kort på handen.", "Dra från talongen först."),
    Detail.NOT_ASIDE: (
        "{by} ropade Stress, men hög {pile} är inte lagd åt sidan.",
        "Lägg alla högar åt sidan först.",
    ),
    Detail.HELPED: ("{by} har lagt ett förbjudet kort under sin tur och får inte gå ut i den.", _BACK),
    Detail.PASSED: ("{by} passade.", ""),
}

EVENTS: dict[EventKind, str] = {
    EventKind.WIN: "{player} vinner!",
    EventKind.HINDSIGHT: "{player} hade tidigare ett kort som skulle ha lagts.",
    EventKind.STALEMATE: "Patt: ingen kan någonsin lägga igen.",
    EventKind.DEADLOCK: "Ingen kan lägga. Vänd upp två nya kort.",
    EventKind.REBUILD: "Korten under de översta blandades till en ny reserv.",
    EventKind.REPLAY: "Båda korten passar. Ta tillbaka dem och försök igen.",
    EventKind.ROUND: "{player} vinner omgången. Ge igen.",
    EventKind.COMPLETE: "{player} har fyra lika.",
    EventKind.FORCED_SWAP: "Alla måste byta ett kort nu.",
    EventKind.SWAP_MISSED: "{player} bytte inte i tid.",
    EventKind.BURN: "Högen vänds.",
    EventKind.INSERT: "{player} stack in ett lika kort utanför tur.",
    EventKind.PICKUP: "{player} tar upp högen.",
    EventKind.OUT: "{player} är ute.",
    EventKind.LOSER: "{player} är sist kvar med kort.",
}
