"""A proof in words. Each beat gets twenty words at most, about what it draws."""

from math import dist

from ...text import as_sentence, named, sentences, tr, translatable, trn
from ...text import number as written
from .beats import Beat, Bound, Idea, Number, ProofStep, Supposition, Technique
from .legend import legend

_LONGEST_SUM = 4  # terms; of more, only the total is told
_FAR = 6  # cells between two numbers of a sum, past which the view has moved
_TITLES = {
    Technique.ALL_MINES: translatable("Sure mines"),
    Technique.ALL_SAFE: translatable("Safe cells"),
    Technique.HOLE: translatable("Holes"),
    Technique.PAIR: translatable("Other pairs"),
    Technique.CHAIN: translatable("Chains"),
    Technique.COUNT: translatable("Counting"),
}
# By the case that it begins (0 if none), and whether it supposes a mine.
_SUPPOSITIONS = {
    (0, True): translatable("Suppose this were a mine."),
    (0, False): translatable("Suppose this were safe."),
    (1, True): translatable(
        "Nothing more is forced, so take two cases. First, this cell is a mine."
    ),
    (1, False): translatable(
        "Nothing more is forced, so take two cases. First, this cell is safe."
    ),
    (2, True): translatable("That case fails. In the other case, this cell is a mine."),
    (2, False): translatable("That case fails. In the other case, this cell is safe."),
}
# By whether the supposition that broke was of a mine.
_CONCLUSIONS = {
    True: translatable("So the supposition was wrong: ✓ is safe."),
    False: translatable("So the supposition was wrong: that cell is a mine."),
}
# For very many numbers that each settle their own cells.
_MANY_WORDS = {
    Idea.FULL: translatable("The marked mines are easy: each follows from a single number."),
    Idea.DONE: translatable("Single numbers already show all these cells to be safe."),
}
# For a beat that has no groups and names no number.
_PLAIN_WORDS = {
    Idea.SPENT: translatable("Every mine is found, so all the other cells are safe."),
    Idea.REST: translatable("There are just as many cells left as mines, so all are mines."),
    Idea.ALIKE: translatable(
        "That cell touches no number, so the same holds for every other such cell."
    ),
    Idea.REFUTED: translatable("That cannot be."),
    Idea.NO_CASE: translatable("Every case fails."),
    Idea.CHECKED: translatable(
        "The solver finds no layout that fits, but the reason is too long to show."
    ),
}


def technique_title(technique: Technique) -> str:
    """The name of a technique in the player's language."""
    return tr(_TITLES[technique]) if technique in _TITLES else technique.value


def title(reason: ProofStep) -> str:
    """The heading of a step, such as "Chains" or "Reductions: 2-3 becomes 1-2"."""
    name = technique_title(reason.technique)
    if not reason.technique.is_pattern:
        return name
    needs = "-".join(str(number.need) for number in reason.numbers)
    if reason.reduced:
        values = "-".join(str(number.value) for number in reason.numbers)
        return named(tr("Reductions"), tr("{values} becomes {needs}", values=values, needs=needs))
    return named(name, needs) if reason.technique is Technique.PAIR else name


def paragraph(reason: ProofStep) -> str:
    """A whole step as text, for a reader with no picture: its title, then each of its beats.

    What a beat draws follows in brackets, unless it is the only one: a step lists its own cells.
    """
    told = [as_sentence(title(reason))]
    for beat in reason.beats:
        told.append(with_sum(beat))
        if reason.beats[1:] and (drawn := "; ".join(legend(beat))):
            told.append(f"[{drawn}]")
    return sentences(*told)


def with_sum(beat: Beat) -> str:
    """A beat's words, followed in brackets by its sum if it has one."""
    return sentences(words(beat), tr("({sum})", sum=added) if (added := sum_of(beat)) else "")


def words(beat: Beat) -> str:
    """The sentences that explain a beat to the player."""
    if beat.adds:
        return _words_for_term(beat)
    if beat.opens:
        return _supposition_words(beat.suppositions[-1])
    told = _supposed_words(beat) if beat.suppositions else _certain_words(beat)
    if beat.refutes:
        return sentences(told, tr(_CONCLUSIONS[beat.suppositions[0].mine]))
    return told


def sum_of(beat: Beat) -> str:
    """The arithmetic of a beat that counts mines, such as "2 + 1 = 3 so far"; else empty."""
    supposed = sum(beat.supposed.values())
    if not (beat.is_sum and (beat.groups or supposed)):
        return ""
    total = _mines_in_groups(beat) + supposed
    added = written(total)
    if beat.adds:
        last = beat.groups[-1].mines
        before = written(total - last) if beat.groups[1:] else ""
        before = before or (trn("{count} dashed", "{count} dashed", supposed) if supposed else "")
        added = f"{before} + {written(last)} = {added}" if before else added
        return tr("{sum} so far", sum=added)
    if beat.suppositions:
        if supposed:
            own = trn("{count} dashed", "{count} dashed", supposed)
            added = f"{own} + {written(total - supposed)} = {added}"
        return trn(
            "{sum}, but {count} is left", "{sum}, but {count} are left", beat.left, sum=added
        )
    if 1 < len(beat.groups) <= _LONGEST_SUM:
        added = f"{' + '.join(written(group.mines) for group in beat.groups)} = {added}"
    return tr("{sum} counted, {rest} to go", sum=added, rest=beat.left - total)


def _mines_in_groups(beat: Beat) -> int:
    return sum(group.mines for group in beat.groups)


def _supposition_words(latest: Supposition) -> str:
    """The sentence that makes a supposition, or begins a case."""
    return tr(_SUPPOSITIONS[latest.case[-1] if latest.case else 0, latest.mine])


def _certain_words(beat: Beat) -> str:
    """The words for a beat that rests on no supposition."""
    match beat.idea:
        case Idea.FULL | Idea.DONE if beat.numbers[1:]:
            return tr(_MANY_WORDS[beat.idea])
        case Idea.FULL | Idea.DONE | Idea.HOLDS | Idea.HOLDS_TOO:
            return _words_for_one(beat)
        case Idea.LIMITS | Idea.COVERS:
            return _words_for_two(beat)
    return _words_for_total(beat)


def _words_for_one(beat: Beat) -> str:
    """The words for a beat about one number, with nothing supposed."""
    ((_, value, need),) = beat.numbers
    if beat.idea is Idea.FULL and need == value:
        return trn(
            "The {number} has only one cell left for its mine, so that cell is the mine.",
            "The {number} has only {count} cells left for its mines, so all are mines.",
            need,
            number=value,
        )
    if beat.idea is Idea.FULL:
        return trn(
            "The {number} needs one more mine, and has only one cell left for it.",
            "The {number} needs {count} more mines, and has only {count} cells left for them.",
            need,
            number=value,
        )
    if value == 0:
        # Translators: in every proof {number} is a digit on the board, and "it" is that digit.
        return tr("The boxed blank touches no mine, so all its cells are safe.")
    if beat.idea is Idea.DONE:
        return trn(
            "The {number} already touches its mine, so the rest around it is safe.",
            "The {number} already touches its {count} mines, so the rest around it is safe.",
            value,
            number=value,
        )
    if need == value:
        return trn(
            "The {number} has its mine somewhere in the outlined cells.",
            "The {number} has its {count} mines somewhere in the outlined cells.",
            need,
            number=value,
        )
    found = trn(
        "The {number} already has the mine at its arrow.",
        "The {number} already has the {count} mines at its arrows.",
        value - need,
        number=value,
    )
    return sentences(found, _more_in_outline(need))


def _more_in_outline(need: int) -> str:
    return trn(
        "So the outlined cells hold one more.", "So the outlined cells hold {count} more.", need
    )


def _words_for_two(beat: Beat) -> str:
    """The words for a beat that compares two numbers, with nothing supposed."""
    first, second = beat.numbers
    if beat.idea is Idea.COVERS:
        # Translators: {solid} and {dotted} are digits on the board, in a solid and a dotted box.
        shared = trn(
            "The solid {solid} puts one mine beside the dotted {dotted}, which is then full.",
            "The solid {solid} puts {count} mines beside the dotted {dotted}, which is then full.",
            first.need,
            solid=first.value,
            dotted=second.value,
        )
        if first.need < first.value:
            shared = trn(
                "The solid {solid}'s last mine touches the dotted {dotted}, which is then full.",
                "The solid {solid}'s last {count} mines touch the dotted {dotted}, "
                "which is then full.",
                first.need,
                solid=first.value,
                dotted=second.value,
            )
        return sentences(shared, trn("So ✓ is safe.", "So each ✓ is safe.", len(beat.gives)))
    rest = trn(
        "The solid {number} needs {need}, so its other cell is a mine.",
        "The solid {number} needs {need}, so its other cells are mines.",
        len(beat.gives),
        number=first.value,
        need=first.need,
    )
    return sentences(_allowed(second), rest)


def _allowed(second: Number) -> str:
    return trn(
        "The dotted {number} allows just one shared mine.",
        "The dotted {number} allows just {count} shared mines.",
        second.need,
        number=second.value,
    )


def _words_for_term(beat: Beat) -> str:
    """The words for a beat that adds one group to a running total."""
    _, mines, bound = beat.groups[-1]
    if len(beat.groups) > len(beat.numbers):
        return trn(
            "The one cell that is left holds a mine at most.",
            "The {count} cells that are left hold a mine each at most.",
            mines,
        )
    _, value, need = beat.numbers[-1]
    if not mines:
        return tr("The {number} has all its mines, so its cells add none.", number=value)
    if bound is Bound.AT_MOST:
        return trn(
            "The {number} allows at most one mine in its cells that are not yet counted.",
            "The {number} allows at most {count} mines in its cells that are not yet counted.",
            mines,
            number=value,
        )
    if bound is Bound.AT_LEAST:
        return trn(
            "The {number} needs {need}. Counted cells can hold {shared}, so add one or more.",
            "The {number} needs {need}. Counted cells can hold {shared}, so add {count} or more.",
            mines,
            number=value,
            need=need,
            shared=need - mines,
        )
    before = ""
    if beat.groups[1:] and dist(beat.numbers[-2].cell, beat.numbers[-1].cell) > _FAR:
        before = tr("On to another part of the board.")
    elif not beat.groups[1:] and (supposed := sum(beat.supposed.values())):
        before = trn(
            "Count on from the dashed mine.", "Count on from the {count} dashed mines.", supposed
        )
    if need < value:
        more = trn(
            "The {number} still needs one mine, so count one here.",
            "The {number} still needs {count} mines, so count {count} here.",
            mines,
            number=value,
        )
    else:
        more = trn(
            "The {number} needs one mine, so count one here.",
            "The {number} needs {count} mines, so count {count} here.",
            mines,
            number=value,
        )
    return sentences(before, more)


def _words_for_total(beat: Beat) -> str:
    """The words for a beat about the total of mines, with nothing supposed."""
    match beat.idea:
        case Idea.LEFT:
            found = trn(
                "The marked mine is certain.", "The {count} marked mines are certain.", beat.found
            )
            left = trn(
                "Of {total} in all, that leaves one for the outlined cells.",
                "Of {total} in all, that leaves {count} for the outlined cells.",
                beat.left,
                total=beat.left + beat.found,
            )
            every = trn("There is one mine in all.", "There are {count} mines in all.", beat.left)
            return sentences(found, left) if beat.found else every
        case Idea.SPENT if beat.groups:
            return tr(
                "That is every mine that was left. So each cell that was not counted is safe."
            )
        case Idea.REST if beat.groups:
            return trn(
                "One mine is still to go, and only one cell was not counted: it is a mine.",
                "{count} mines are still to go, and only {count} cells were not counted: "
                "all are mines.",
                len(beat.gives),
            )
    return tr(_PLAIN_WORDS[beat.idea])


def _supposed_words(beat: Beat) -> str:
    """The words for a beat under a supposition: what would follow, or why it breaks."""
    supposed = sum(beat.supposed.values())
    match beat.idea:
        case Idea.REFUTED | Idea.NO_CASE | Idea.CHECKED:
            return tr(_PLAIN_WORDS[beat.idea])
        case Idea.OVER:
            return trn(
                "That would take at least {count} mine: more than are left.",
                "That would take at least {count} mines: more than are left.",
                _mines_in_groups(beat) + supposed,
            )
        case Idea.UNDER:
            return trn(
                "There would be room for only {count} mine: fewer than are left.",
                "There would be room for only {count} mines: fewer than are left.",
                _mines_in_groups(beat) + supposed,
            )
    return _supposed_words_for_two(beat) if beat.is_pair else _supposed_words_for_one(beat)


def _supposed_words_for_one(beat: Beat) -> str:
    """The words for what a supposition would mean for one number."""
    ((cell, value, need),) = beat.numbers
    supposed = [at for at, mine in beat.supposed.items() if mine]
    match beat.idea:
        case Idea.HOLDS | Idea.HOLDS_TOO if any(dist(at, cell) < 2 for at in supposed):
            found = trn(
                "The {number} would have the mine at its arrow.",
                "The {number} would have the {count} mines at its arrows.",
                value - need,
                number=value,
            )
            return sentences(found, _more_in_outline(need))
        case Idea.HOLDS | Idea.HOLDS_TOO if any(dist(at, cell) < 2 for at in beat.supposed):
            return trn(
                "Then the {number} would need one mine in the outlined cells.",
                "Then the {number} would need {count} mines in the outlined cells.",
                need,
                number=value,
            )
        case Idea.HOLDS | Idea.HOLDS_TOO:
            return _words_for_one(beat)
        case Idea.DONE:
            return tr(
                "Then the {number} would need no more, so its other cells would be safe.",
                number=value,
            )
        case Idea.FULL:
            return trn(
                "Then the {number} would still need one mine, and have just one cell for it.",
                "Then the {number} would still need {count} mines, "
                "and have just {count} cells for them.",
                need,
                number=value,
            )
        case Idea.TOO_MANY:
            return trn(
                "This {number} would touch {count} mine: too many.",
                "This {number} would touch {count} mines: too many.",
                value - need,
                number=value,
            )
    wanted = trn(
        "This {number} would need one more mine.",
        "This {number} would need {count} more mines.",
        need,
        number=value,
    )
    if not beat.groups:
        return sentences(wanted, tr("It would have no cell left: too few."))
    cells = len(beat.groups[0].cells)
    room = trn(
        "It would have one cell left: too few.", "It would have {count} cells left: too few.", cells
    )
    return sentences(wanted, room)


def _supposed_words_for_two(beat: Beat) -> str:
    """The words for what a supposition would mean for two numbers that share cells."""
    first, second = beat.numbers
    names = {"solid": first.value, "dotted": second.value}
    match beat.idea:
        case Idea.COVERS:
            return trn(
                "The solid {solid} would put one mine beside the dotted {dotted}. "
                "That fills it, so each ✓ would be safe.",
                "The solid {solid} would put {count} mines beside the dotted {dotted}. "
                "That fills it, so each ✓ would be safe.",
                first.need,
                **names,
            )
        case Idea.LIMITS:
            rest = trn(
                "The solid {number} needs {need}: its other cell would be one.",
                "The solid {number} needs {need}, so its other cells would be mines.",
                len(beat.gives),
                number=first.value,
                need=first.need,
            )
            return sentences(_allowed(second), rest)
        case Idea.CROWDS:
            return trn(
                "The solid {solid} would put a mine beside the dotted {dotted}, "
                "which has room for {room}: too many.",
                "The solid {solid} would put {count} mines beside the dotted {dotted}, "
                "which has room for {room}: too many.",
                first.need,
                room=second.need,
                **names,
            )
    return trn(
        "The dotted {dotted} would allow only one shared mine: too few for the solid {solid}.",
        "The dotted {dotted} would allow only {count} shared mines: too few for the solid {solid}.",
        second.need,
        **names,
    )
