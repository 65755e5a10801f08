"""Scores and versions, as a person reads them."""

from jadwal.tagger.adaptation.store import SHIPPED, Store
from jadwal.tagger.adaptation.version import Comparison


def scores(held_out: Comparison, check: Comparison) -> str:
    """F1 before and after, by type."""
    rows = [
        f"{'F1':<5}{'your held-out labels':>25}{'general check set':>28}",
        f"{'':<5}" + f"{'before':>10}{'after':>8}{'names':>7}   " * 2,
    ]
    for type in held_out.after:
        pairs = [(it.before[type], it.after[type]) for it in (held_out, check)]
        cells = [f"{old.f1:>10.1f}{new.f1:>8.1f}{new.labelled:>7}   " for old, new in pairs]
        rows.append(f"{type:<5}{''.join(cells)}")
    return "\n".join(map(str.rstrip, rows))


def history(store: Store) -> str:
    """A line for each version, the newest first, with a star on the current one."""
    current = store.pointer().current
    rows = [f"  {'version':<10}{'parent':<10}{'made (UTC)':<21}change"]
    for id, version in store.history():
        facts = "damaged"
        if version:
            parent = version.parent or SHIPPED
            facts = f"{parent:<10}{version.created:%Y-%m-%d %H:%M:%S}  {version.change}"
        rows.append(f"{'*' if id == current else ' '} {id:<10}{facts}")
    return "\n".join([*rows, f"{' ' if current else '*'} {SHIPPED}"])


def details(store: Store, id: str | None) -> str:
    """A version's lineage, names and scores."""
    if id is None:
        return f"{SHIPPED}: the base model, with no correction"
    version = store.version(id)
    facts = {
        "version": id,
        "parent": version.parent or SHIPPED,
        "made": f"{version.created:%Y-%m-%d %H:%M:%S} UTC",
        "change": version.change,
        "size": f"{len(store.content(id)):,} bytes",
        "added": ", ".join(f"{name.name} ({name.type})" for name in version.names.added),
        "removed": ", ".join(version.names.removed),
    }
    table = []
    if lesson := version.lesson:
        facts["learned"] = f"from {lesson.texts:,} texts, on the base model {lesson.base}"
        table = ["", scores(lesson.held_out, lesson.check)]
    return "\n".join([*(f"{name:<9}{fact}" for name, fact in facts.items() if fact), *table])
