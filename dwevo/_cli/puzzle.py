"""The command puzzle."""

from typing import Any

from dwevo._cli import console
from dwevo._cli.games import compiling
from dwevo._cli.options import Commands, Options, add_force, check_output, chosen_catalogue, command
from dwevo._pieces.cube import FACE_NAMES
from dwevo._puzzles.arrangement import Arrangement
from dwevo._puzzles.named import TASKS, UNCOUNTED, puzzles, task_text
from dwevo._support.errors import BadInput


def add_commands(commands: Commands) -> None:
    parser = command(commands, "puzzle", puzzle, "json", "catalogue", "seed", "threads")
    parser.set_defaults(seed=0)  # So that a hint and a later solution go together.
    parser.add_argument("name", nargs="?", choices=TASKS, help="default: list them")
    parser.add_argument("--hint", action="store_true", help="the dice to use, and the first one")
    parser.add_argument("--solution", action="store_true", help="print one, layer by layer")
    parser.add_argument("--count", action="store_true", help="count the solutions")
    parser.add_argument(
        "--out", metavar="FILE", help="draw the finished box; with --solution, pulled apart"
    )
    add_force(parser)


def puzzle(options: Options) -> None:
    """List the puzzles for real dice, or set one."""
    if options.hint or options.solution or options.count or options.out is not None:
        compiling(_answer)(options)
        return
    names = [options.name] if options.name else TASKS
    tasks = [{"name": name, "task": task_text(name, chosen_catalogue(options))} for name in names]
    if options.json:
        console.show_json(tasks[0] if options.name else tasks)
        return
    for task in tasks:
        console.say(task["name"])
        console.say_wrapped(task["task"], indent="  ")


def _answer(options: Options) -> None:
    if options.name is None:
        raise BadInput("say which puzzle: " + ", ".join(TASKS))
    if options.count and options.name in UNCOUNTED:
        raise BadInput(f"{options.name} has too many solutions to count; --solution shows one")
    check_output(options)
    if options.out is not None:
        from dwevo._drawing import cubes, figures

        output = figures.picture(options.out, options.force)
    catalogue = chosen_catalogue(options)
    chosen = puzzles(catalogue)[options.name]
    box = chosen.find(options.seed)
    assert box is not None
    answers: dict[str, Any] = {"name": options.name, "task": task_text(options.name, catalogue)}
    lines = [answers["task"]]
    if options.hint:
        answers["hint"] = _hint(box, len(chosen.bag))
        lines.append(answers["hint"])
    if options.count:
        every = chosen.count(threads=options.threads)
        distinct = chosen.count(distinct=True, threads=options.threads)
        answers |= {"count": every, "distinct": distinct}
        lines.append(
            f"Solutions: {every:,}. If turning the whole box makes no new one: {distinct:,}."
        )
    if options.solution:
        answers["solution"] = [
            {"cell": cell, "name": pose.die.name, "id": pose.die.id, "faces": pose.faces}
            for cell, pose in box.items()
        ]
    if options.out is not None:
        with figures.own_settings():
            figure = cubes.stack_figure(box.shape, options.solution)
            box.plot(figure.add_subplot(), options.solution)
            figures.save([figure], output)
        answers["files"] = [options.out]
        lines.append(f"wrote {options.out}")
    if options.json:
        console.show_json(answers)
        return
    console.say_wrapped("\n".join(lines))
    if options.solution:
        print(f"\n{box}")


def _hint(box: Arrangement, dice_in_bag: int) -> str:
    first = box[0, 0, 0]
    faces = ", ".join(f"{name} {face}" for name, face in zip(FACE_NAMES, first.faces, strict=True))
    start = f"Start at the bottom, back left, with {console.label(first.die)}: {faces}."
    if len(box) == dice_in_bag:
        return start
    used = sorted((pose.die for pose in box.values()), key=str)
    return f"One solution uses {console.labels(used)}. {start}"
