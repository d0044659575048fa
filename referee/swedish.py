"""The referee's doubts and remarks in Swedish."""

SOMEBODY = "Någon"

DOUBTS = {
    "unread": "Ett kort gick inte att läsa.",
    "misread": "Domaren kan ha läst ett kort fel, så spelet fortsätter.",
    "joined": "Domaren såg inte starten, så det kan vara färre kort kvar.",
    "missed": "Domaren kan ha missat ett kort, så spelet fortsätter.",
    "player": "Domaren såg inte vem som lade det, så spelet fortsätter.",
}

REMARKS = {
    "stuck": ("Ingen har lagt på ett tag.", "Om ingen kan, vänd upp två nya kort eller visa händerna."),
    "show": ("Visa korten.", "Håll upp dem mot kameran, över bordet."),
    "seats": ("Given stämmer inte med antalet spelare.", "Kontrollera namnen, och att alla kort syns."),
    "buried-burn": ("Det är det fjärde lika kortet i högen, så högen vänds.", "Lägg den åt sidan."),
    "not-swept": ("Högen är vänd, men ligger kvar.", "Lägg de vända korten åt sidan."),
    "took-burnt": ("{player} tog upp en hög som var vänd.", "Lägg de korten åt sidan."),
    "swept-unburnt": ("Högen lades åt sidan, men den var inte vänd.", "Lägg tillbaka den."),
    "for-places": ("De andra kan spela vidare om placeringarna.", "Välj det i så fall på sidan."),
    "spare-card": ("Det ligger fem kort i mitten.", "Den som gav ett måste ta ett."),
    "short-centre": ("Det ligger bara tre kort i mitten.", "Den som tog ett måste ge ett."),
    "two-piles-up": ("{player} har två högar borta från bordet.", "Man får bara hålla en i taget."),
}
