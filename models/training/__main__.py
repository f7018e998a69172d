"""Rebuild the shipped networks. Whatever is already done is skipped, so an interrupted run goes on where it stopped."""

from pathlib import Path

import click
import cv2
import torch

from models.training import locator, mining, reader, samples, surface
from models.training.photographs import bare_tables
from models.training.scenes.dice import Image

MODELS = Path(__file__).resolve().parents[1]
NETWORKS = ("locator", "reader", "surface")
HELD_OUT_SHARD = 900
SURFACE_ROUNDS = (
    ("first", None, 6, 2000, 0.006),
    ("second", "first", 12, 4000, 0.006),
    ("third", "second", 18, 3000, 0.005),
)
"""Name, the round that it starts from, shards, steps and peak learning rate."""


@click.command(help=__doc__)
@click.argument("networks", nargs=-1, type=click.Choice(NETWORKS))
@click.option("--runs", type=click.Path(file_okay=False, path_type=Path), default="runs", help="Data and checkpoints.")
@click.option(
    "--photographs",
    type=click.Path(exists=True, file_okay=False, path_type=Path),
    help="Holds folders of real photographs, each with a cards.json.",
)
@click.option("--threads", type=click.IntRange(1), default=2, show_default=True)
def main(networks: tuple[str, ...], runs: Path, photographs: Path | None, threads: int) -> None:
    runs, networks = runs.resolve(), networks or NETWORKS
    torch.set_num_threads(threads)
    torch.set_flush_denormal(True)
    cv2.setNumThreads(1)
    tables = bare_tables(photographs) if photographs else []

    if "surface" in networks:
        for name, start, shards, steps, rate in SURFACE_ROUNDS:
            for shard in range(shards):
                samples.write_surfaces(runs, shard, tables)
            surface.train(runs, name, start, steps, rate)
        surface.export(runs, "third", MODELS / "surface.onnx")
    if "locator" in networks or "reader" in networks:
        _first_round(runs, photographs, tables, threads)
    if "locator" in networks:
        locator.train(runs, "second", "first", epochs=2, rate=0.004, threads=threads)
        locator.export(runs, "second", MODELS / "locator.onnx")
    if "reader" in networks:
        reader.train(runs, "second", "first", steps=9000, rate=0.004)
        reader.export(runs, "second", MODELS / "reader.onnx")


def _first_round(runs: Path, photographs: Path | None, tables: list[Image], threads: int) -> None:
    """A rough locator and reader, and the data that they find for the second round."""
    samples.write_indices(runs, HELD_OUT_SHARD, True, tables)
    for shard in range(17):
        samples.write_indices(runs, shard, False, tables)
    locator.train(runs, "first", None, epochs=2, rate=0.005, threads=threads)
    reader.train(runs, "first", None, steps=3000, rate=0.005)
    for shard in range(17, 44):
        samples.write_indices(runs, shard, False, tables)
    mining.false_alarms(runs, "first", tiles=4000)
    if photographs:
        mining.real_indices(runs, "first", photographs)


if __name__ == "__main__":
    main()
