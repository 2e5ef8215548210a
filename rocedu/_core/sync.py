"""What ranks settle before they add their tables, so that all of them succeed or all raise."""

import contextlib
import copy
import zlib
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import compress
from typing import Any

import torch
import torch.distributed as dist
from torch import Tensor

from rocedu._core.detail import Detail, joined
from rocedu._core.grid import Grid

HOW_TO_SAVE = (
    "Each rank counts its own rows, and one checkpoint for all ranks, as "
    "torch.distributed.checkpoint writes, loses some of them. Save metric.state_dict() to a file "
    "for each rank, or reset() before saving, or count with dist_sync_on_step=True."
)


def has_ranks() -> bool:
    return dist.is_available() and dist.is_initialized()


def fingerprint(table: Tensor) -> tuple[int, int]:
    """This rank, and a checksum of the table that is 0 if nothing is counted in it."""
    return dist.get_rank() if has_ranks() else 0, _checksum(table) if table.any() else 0


def _checksum(values: Tensor) -> int:
    return 1 + zlib.crc32(values.cpu().numpy().tobytes())


@dataclass
class Ranks:
    """One metric's link to its twins on the other ranks.

    A small message of fixed size goes before each table. Without it, a rank whose batch is bad
    would leave the others waiting, and gloo would abort the process on tables of unequal size.
    """

    group: "dist.ProcessGroup | None"
    grid: Grid
    dtype: torch.dtype
    on_step: bool
    loaded: int = 0  # the checksum of the counts that were loaded since the last reset
    borrowed: bool = False  # whether another rank may have counted those

    def __post_init__(self) -> None:
        group: Any = self.group
        is_outsider = isinstance(group, int) and group == dist.GroupMember.NON_GROUP_MEMBER
        if not (group is None or is_outsider or isinstance(group, dist.ProcessGroup)):
            raise TypeError(f"process_group must come from dist.new_group; got {group!r}.")

    def __deepcopy__(self, memo: object) -> "Ranks":
        return copy.copy(self)  # a group is a live connection, which copies of a model share

    @contextlib.contextmanager
    def failing_together(self, device: torch.device) -> Iterator[None]:
        """If the body raises, tell the ranks that wait in `agree`, so that they raise too."""
        try:
            yield
        except Exception:
            if has_ranks():
                self._gather(device, failed=dist.get_rank())
            raise

    def agree(self, table: Tensor, *, is_sum: bool = False) -> Tensor:
        """Check that the ranks' tables can be added, or are one sum. Return ours, ready to send."""
        facts = self._gather(table.device, held=_checksum(table) if is_sum else 0)
        if (culprit := max(facts["failed"])) >= 0:
            raise ValueError(f"Rank {culprit} was given bad input, so no rank counted.")
        if len(set(facts["grid"])) > 1:
            raise ValueError(
                f"The ranks hold different grids, here of {len(self.grid.values)} thresholds, so "
                "their counts cannot be added. Build AUROC with the same grid on every rank."
            )
        for option in ("weighted", "dist_sync_on_step"):
            if len(set(facts[option])) > 1:
                raise ValueError(f"Only some ranks have {option}=True. Build AUROC alike on all.")
        if len(set(facts["held"])) > 1:
            raise ValueError(
                "With dist_sync_on_step every rank holds the same counts, but these differ. Load "
                "one checkpoint on all ranks, or call reset() on all. A file for each rank loads "
                "into AUROC(), without that option."
            )
        borrowed = set(compress(facts["loaded"], facts["borrowed"])) - {0}
        if not self.on_step and any(facts["loaded"].count(each) > 1 for each in borrowed):
            raise ValueError(
                "Several ranks loaded the same counts, so their sum would repeat those rows. Load "
                "them on one rank only, or call reset() to start afresh, or pass sync=False to "
                f"read them. {HOW_TO_SAVE}"
            )
        return table.to(self._wire(table.device))

    def added(self, detail: Detail) -> Detail:
        """All ranks' detail. Their tables were just added, so their grids agree."""
        if not (has_ranks() and detail.values.numel()):
            return detail
        total = Detail(detail.values.to(self._wire(detail.values.device), copy=True))
        rows = total.rows.new_zeros(dist.get_world_size(self.group), *total.rows.shape)
        rows[dist.get_rank(self.group)] = total.rows
        dist.all_reduce(rows, group=self.group)
        dist.all_reduce(total.values, group=self.group)
        total.rows.copy_(joined(rows))
        return total

    def _gather(self, device: torch.device, failed: int = -1, held: int = 0) -> dict[str, Any]:
        """Each fact, as a list with an entry for each rank."""
        if (rank := dist.get_rank(self.group)) < 0:
            raise ValueError(f"Rank {dist.get_rank()} is not in this metric's process_group.")
        facts = {
            "failed": failed,
            "grid": _checksum(self.grid.values.double() + 0.0),  # -0.0 + 0.0 is 0.0
            "weighted": self.dtype.is_floating_point,
            "dist_sync_on_step": self.on_step,
            "held": held,
            "loaded": self.loaded,
            "borrowed": self.borrowed,
        }
        ours = torch.tensor(list(facts.values()), device=self._wire(device))
        message = ours.new_zeros(dist.get_world_size(self.group), len(facts))
        message[rank] = ours
        dist.all_reduce(message, group=self.group)
        return dict(zip(facts, message.T.tolist(), strict=True))

    def _wire(self, device: torch.device) -> torch.device:
        """A device that the back end can send from. NCCL, for one, takes no CPU tensors."""
        kinds = [entry.split(":")[0] for entry in dist.get_backend_config(self.group).split(",")]
        return device if device.type in kinds else torch.device(kinds[0])
