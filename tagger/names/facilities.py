"""The streets, airports and universities that are named after a place or a person."""

from jadwal.features.letters import fold

# Each generic word's English, and its French, after which a place takes `de`.
_HEADS = {
    "جامعة": ("{} University", "Université"),
    "بلدية": ("{} Municipality", "Municipalité"),
    "مطار": ("{} Airport", "Aéroport"),
    "ميناء": ("Port of {}", "Port"),
    "استاد": ("{} Stadium", "Stade"),
    "ستاد": ("{} Stadium", "Stade"),
    "ملعب": ("{} Stadium", "Stade"),
    "مستشفى": ("{} Hospital", "Hôpital"),
    "مسجد": ("{} Mosque", "Mosquée"),
    "شارع": ("{} Street", "Rue"),
    "طريق": ("{} Road", "Route"),
    "ميدان": ("{} Square", "Place"),
    "ساحة": ("{} Square", "Place"),
    "جسر": ("{} Bridge", "Pont"),
    "كوبري": ("{} Bridge", "Pont"),
    "نفق": ("{} Tunnel", "Tunnel"),
    "سد": ("{} Dam", "Barrage"),
    "محطة": ("{} Station", "Station"),
    "سجن": ("{} Prison", "Prison"),
    "معبر": ("{} crossing", "Point de passage"),
    "مخيم": ("{} camp", "Camp"),
    "مقبرة": ("{} Cemetery", "Cimetière"),
    "حي": ("{} district", "Quartier"),
    "ريف": ("{} countryside", "Campagne"),
}
#: The generic words as they are spelled, under their folded forms.
HEADS = {fold(head): head for head in _HEADS}


def translated(head: str, english: str, french: str | None) -> tuple[str, str]:
    """A facility's English and French. `french` is its place's name, and None for a person's."""
    pattern, noun = _HEADS[head]
    if french is None:
        bearer = english
    elif french.startswith("Le "):
        bearer = "du " + french[3:]
    else:
        bearer = ("d’" if french[0] in "AEÉIOU" else "de ") + french
    return pattern.format(english.removeprefix("The ")), f"{noun} {bearer}"
