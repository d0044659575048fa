"""The referee's doubts and remarks in Norwegian bokmål."""

SOMEBODY = "Noen"

DOUBTS = {
    "unread": "Et kort kunne ikke leses.",
    "misread": "Dommeren kan ha lest et kort feil, så spillet fortsetter.",
    "joined": "Dommeren så ikke starten, så det kan være færre kort igjen.",
    "missed": "Dommeren kan ha gått glipp av et kort, så spillet fortsetter.",
    "player": "Dommeren så ikke hvem som la det, så spillet fortsetter.",
}

REMARKS = {
    "stuck": ("Ingen har lagt på en stund.", "Hvis ingen kan, snu to nye kort eller vis hendene."),
    "show": ("Vis kortene.", "Hold dem opp mot kameraet, over bordet."),
    "seats": ("Utdelingen stemmer ikke med antall spillere.", "Sjekk navnene, og at alle kortene synes."),
    "buried-burn": ("Det er det fjerde like kortet i bunken, så bunken vendes.", "Legg den til side."),
    "not-swept": ("Bunken er vendt, men ligger der ennå.", "Legg de vendte kortene til side."),
    "took-burnt": ("{player} tok inn en bunke som var vendt.", "Legg de kortene til side."),
    "swept-unburnt": ("Bunken ble lagt til side, men den var ikke vendt.", "Legg den tilbake."),
    "for-places": ("De andre kan spille videre om plassene.", "Velg det i så fall på siden."),
    "spare-card": ("Det ligger fem kort i midten.", "Den som ga ett, må ta ett."),
    "short-centre": ("Det ligger bare tre kort i midten.", "Den som tok ett, må gi ett."),
    "two-piles-up": ("To av bunkene til {player} er borte fra bordet.", "Man kan bare holde én om gangen."),
}
