"""Putting another file under a project's steps and pins."""

from contextlib import suppress
from dataclasses import dataclass, replace

from dscore.core.errors import InputError
from dscore.recipe.call import Call, step_in_words
from dscore.recipe.catalog import STEP_ENTRIES
from dscore.recipe.recipe import Recipe, Source, read_like
from dscore.recipe.runner import Runner
from dscore.store.work import Work


@dataclass(frozen=True)
class Replacement:
    work: Work
    misfits: list[str]  # a sentence for each step or pin that the new file does not allow


def replacement(work: Work, new: Source, runner: Runner) -> Replacement:
    """A step that does not fit is left out. A pin that does not fit stays, and shows why."""
    old = work.source
    if old is None:
        raise InputError("This project has no table to replace.")
    if new.digest == old.digest:
        return Replacement(work, [])
    new = _best_reading(old, new, runner)
    steps, faults = _fitting_steps(new, work.steps, runner)
    misfits = [
        f"Step {index + 1}, {step_in_words(work.steps[index])}: {fault}"
        for index, fault in faults.items()
    ]
    failed = [work.steps[index] for index in faults]
    pins = []
    for number, pin in enumerate(work.pins, 1):
        moved = _moved(pin, old, new)
        try:
            if moved.sources != pin.sources:
                fitting, own_faults = _fitting_steps(moved.sources[0], pin.steps, runner)
                # A pin loses no step but those that the project is said to lose.
                if all(pin.steps[index] in failed for index in own_faults):
                    moved = replace(moved, steps=fitting)
                runner.result(moved)
        except InputError as error:
            misfits.append(f"Pinned result {number}, {pin.title}: {error}")
        pins.append(moved)
    return Replacement(replace(work, source=new, steps=steps, pins=pins), misfits)


def _best_reading(old: Source, new: Source, runner: Runner) -> Source:
    """With the old file's reading options, unless detection alone finds more of its columns."""
    columns: set[str] = set()
    with suppress(InputError):  # the old file may be damaged
        columns = set(runner.table(old).columns)
    found: list[tuple[int, Source]] = []
    faults = []
    for candidate in (read_like(old, new), new):
        try:
            table = runner.table(candidate)
            check_has_rows(len(table))
        except InputError as error:
            faults.append(error)
            continue
        found.append((len(columns.intersection(table.columns)), candidate))
        if found[-1][0] == len(columns):
            break
    if not found:
        raise faults[-1]
    return max(found, key=lambda each: each[0])[1]


def check_has_rows(rows: int) -> None:
    if rows == 0:
        raise InputError("It has the names of columns, but no rows.")


def _moved(pin: Recipe, old: Source, new: Source) -> Recipe:
    def moved(source: Source) -> Source:
        if source == old:
            return new
        # The same file, pinned while it was read another way, such as from another sheet.
        is_same_file = old.digest is not None and source.digest == old.digest
        return read_like(source, new) if is_same_file else source

    return replace(pin, sources=(*map(moved, pin.sources[:1]), *pin.sources[1:]))


def _fitting_steps(
    source: Source, steps: tuple[Call, ...], runner: Runner
) -> tuple[tuple[Call, ...], dict[int, str]]:
    """The steps as far as they run, and by position, what becomes of each that does not."""
    fitting: tuple[Call, ...] = ()
    faults = {}
    for index, step in enumerate(steps):
        if STEP_ENTRIES[step.function].first_only:
            faults[index] = "It is about the old file's own rows. The step will be left out."
            continue
        narrowed = _narrowed(step, runner.table(source, fitting).columns.tolist())
        for attempt in (step, narrowed):
            try:
                runner.table(source, (*fitting, attempt))
            except InputError as error:
                faults.setdefault(index, f"{error} The step will be left out.")
                continue
            fitting += (attempt,)
            if index in faults:
                faults[index] = f"The file lacks a column. It becomes: {step_in_words(attempt)}."
            break
    return fitting, faults


def _narrowed(step: Call, columns: list[str]) -> Call:
    """Columns that were removed stay removed, though the new file lacks another of them."""
    if not STEP_ENTRIES[step.function].column_by_column:
        return step
    present = [name for name in step.options["columns"] if name in columns]
    return replace(step, options=step.options | {"columns": present}) if present else step
