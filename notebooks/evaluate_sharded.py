"""Evaluate one data set on several ranks. Lesson 07 explains each step.

torchrun --standalone --local-addr=127.0.0.1 --nproc-per-node=2 evaluate_sharded.py [--backend nccl]
"""

import argparse
import os

import torch
import torch.distributed as dist

import rocedu


def main(backend: str) -> None:
    device = torch.device("cpu")
    if backend == "nccl":  # one GPU for each rank on this machine
        device = torch.device("cuda", int(os.environ["LOCAL_RANK"]))
        torch.cuda.set_device(device)
    dist.init_process_group(backend)  # torchrun has told each process where the others are
    rank, world_size = dist.get_rank(), dist.get_world_size()

    scores, labels = rocedu.datasets.d2()  # in a real job, your model's outputs
    mine = torch.arange(len(scores))[rank::world_size]
    metric = rocedu.AUROC().to(device)
    for rows in torch.split(mine, 32):
        metric.update(scores[rows].to(device), labels[rows].to(device))

    auc = metric.compute()  # on every rank, and not inside the `if` below
    if rank == 0:
        print(f"AUC over {world_size} ranks: {auc:.3f}")
    dist.destroy_process_group()


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description="Evaluate D2 under torchrun.")
    parser.add_argument("--backend", choices=["gloo", "nccl"], default="gloo")
    main(parser.parse_args().backend)
