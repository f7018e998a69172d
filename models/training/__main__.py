"""Rebuild the shipped networks. Whatever is already done is skipped, so an interrupted run goes on where it stopped."""

from pathlib import Path

import click
import cv2
import torch

from models.training import locator, mining, reader, samples, surface
from models.training.photographs import bare_tables

MODELS = Path(__file__).resolve().parents[1]
NETWORKS = ("locator", "reader", "surface")
HELD_OUT_SHARD = 900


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
        for shard in range(6):
            samples.write_surfaces(runs, shard, tables)
        surface.train(runs, "first", None, steps=2000, rate=0.006)
        surface.export(runs, "first", MODELS / "surface.onnx")
    if networks == ("surface",):
        return

    samples.write_indices(runs, HELD_OUT_SHARD, True, tables)
    for shard in range(17):
        samples.write_indices(runs, shard, False, tables)
    locator.train(runs, "first", None, epochs=2, rate=0.005, threads=threads)
    reader.train(runs, "first", None, steps=3000, rate=0.005)
    mining.false_alarms(runs, "first", tiles=3000)
    if photographs:
        mining.real_indices(runs, "first", photographs)


if __name__ == "__main__":
    main()
