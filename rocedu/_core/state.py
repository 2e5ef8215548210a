"""A module whose four counts move and are saved with a model, and are otherwise left alone.

What a module registers is fair game: parameters are averaged, sharded and penalized, and DDP
overwrites buffers with rank 0's. So the counts are registered as neither, and each override below
gives one tool the little that it needs. None of this is needed to understand the metric.

    override                 for                                   what would happen without it
    __getattr__              `metric.tp`                           it would lack the backlog
    __setattr__              `metric.tp += ...`                    tp would become registered
    __setstate__             `deepcopy` under `inference_mode`     the copy could not count on
                             a model that an old release pickled   it would lack today's fields
    named_parameters         `metric.parameters()`                 it would not yield the counts
    requires_grad_           unfreezing the metric                 an error: integers have no grad
    named_buffers            `set_model_state_dict` under DDP      it would drop the counts' keys
    _apply                   `to`, `to_empty`, `share_memory`      the counts would stay behind
    _save_to_state_dict      `state_dict`                          they would not be saved
    _load_from_state_dict    `load_state_dict`                     nor checked and loaded
"""

from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import Any, Self

import torch
from torch import Tensor, nn

from rocedu._core.backlog import Backlog
from rocedu._core.checkpoints import COLUMNS, DETAIL, saved_counts
from rocedu._core.checks import Batch
from rocedu._core.detail import Detail
from rocedu._core.grid import DefaultGrid, EvenGrid
from rocedu._core.sync import Ranks, fingerprint


def home(device: torch.device, dtype: torch.dtype) -> torch.device:
    """That device, or the CPU if it cannot hold the dtype: Apple's MPS has no float64."""
    return torch.device("cpu") if device.type == "mps" and dtype == torch.float64 else device


class CountState(nn.Module):
    """tp, fp, tn and fn at each threshold, out of sight of any module that holds this one."""

    _add: Callable[[Batch], None]  # the subclass's

    def __init__(self, ranks: Ranks) -> None:
        super().__init__()
        self._begin(ranks)

    def _begin(self, ranks: Ranks) -> None:
        self._ranks, self._grid = ranks, ranks.grid
        self.grid_version = torch.tensor(0, device="cpu")  # of the default grid
        self._backlog, self._is_read_only = Backlog(), False
        self._may_wait = ranks.grid.keeps_detail and not ranks.on_step  # others are quick enough
        zeros = torch.zeros(4, len(ranks.grid.values), dtype=torch.int64)
        self._hold(zeros, Detail.none(ranks.grid).values)

    def __getattr__(self, name: str) -> Any:
        if name not in COLUMNS:
            return super().__getattr__(name)
        self._may_wait = False  # the caller may keep the tensor, and look at it after any update
        return self._caught_up()[name]

    def __setattr__(self, name: str, value: Any) -> None:
        if name not in COLUMNS:
            super().__setattr__(name, value)
        elif isinstance(value, Tensor):
            self._caught_up()[name] = value
        else:
            raise TypeError(f"{name} must be a tensor. To start afresh, call reset().")

    def __setstate__(self, state: dict[str, Any]) -> None:
        super().__setstate__(state)  # type: ignore[no-untyped-call]
        if "tp" in state:  # pickled before 0.4.0, when one class held every kind of grid
            table, old = torch.stack([vars(self).pop(x) for x in COLUMNS]), vars(self._grid)
            kind = "even" if old.get("is_even") else old.get("kind")
            grids = {"even": EvenGrid, "default": DefaultGrid}
            grid = grids.get(str(kind), type(self._grid))(old["values"], old["rounds_to_scores"])
            self._begin(replace(self._ranks, grid=grid))
            self._hold(table, self._detail)
        elif self._detail.is_inference():
            self._hold(self._table(), self._detail)

    def named_parameters(
        self, prefix: str = "", recurse: bool = True, remove_duplicate: bool = True
    ) -> Iterator[tuple[str, Any]]:
        if recurse:  # DDP and FSDP ask each module with recurse=False, and get nothing
            yield from ((_joined(prefix, name), getattr(self, name)) for name in COLUMNS)
        yield from super().named_parameters(prefix, recurse, remove_duplicate)

    def requires_grad_(self, requires_grad: bool = True) -> Self:
        for _, parameter in super().named_parameters():
            parameter.requires_grad_(requires_grad)
        return self

    def named_buffers(
        self, prefix: str = "", recurse: bool = True, remove_duplicate: bool = True
    ) -> Iterator[tuple[str, Tensor]]:
        if not recurse:
            yield from ((_joined(prefix, name), value) for name, value in self._saved().items())
        yield from super().named_buffers(prefix, recurse, remove_duplicate)

    def _apply(self, fn: Callable[[Tensor], Tensor], recurse: bool = True) -> Any:
        probe = fn(torch.zeros(1, dtype=torch.int64, device=self._device))
        self._move(probe.device)  # follow it there, but keep the values and the dtype
        if probe.is_cpu and probe.is_shared():
            for tensor in (self.tp, self.fp, self.tn, self.fn, self._detail):
                tensor.share_memory_()
        return super()._apply(fn, recurse)  # type: ignore[no-untyped-call]

    def _save_to_state_dict(self, destination: Any, prefix: str, keep_vars: bool) -> None:
        super()._save_to_state_dict(destination, prefix, keep_vars)
        saved = self._saved()
        Detail(self._detail).forget_the_order()
        for name, value in saved.items():  # copies, since some tools write into them
            destination[prefix + name] = value if keep_vars else value.detach().clone()
        if self._device.type != "meta":
            notes = getattr(destination, "_metadata", {}).get(prefix[:-1], {})
            notes["own"] = None if self._ranks.on_step else fingerprint(self._table())

    def _load_from_state_dict(
        self, state: Any, prefix: str, notes: Any, strict: bool, missing: list[str], *faults: Any
    ) -> None:
        ours = {prefix + name: name for name in (*COLUMNS, DETAIL, "thresholds", "grid_version")}
        others = {key: value for key, value in state.items() if key not in ours}
        super()._load_from_state_dict(others, prefix, notes, strict, missing, *faults)
        saved = {name: state[key] for key, name in ours.items() if key in state}
        if not saved.keys() & COLUMNS:
            if not prefix:  # inside a model it is no fault: the model may be older than its metric
                missing.extend(COLUMNS)
            if self._device.type == "meta":
                self._move(torch.device("cpu"))
            return
        table, detail = saved_counts(saved, self._grid, self._ranks.dtype)
        if self._device.type == "meta" or notes.get("assign_to_params_buffers"):
            self._move(table.device)
        for column, values in zip(self._caught_up().values(), table, strict=True):
            column.copy_(values)
        self._detail.copy_(detail.values)
        self._is_read_only = bool(detail.moved.any())
        rank, self._ranks.loaded = fingerprint(table)
        self._ranks.borrowed = notes.get("own") != (rank, self._ranks.loaded)

    @property
    def _device(self) -> torch.device:
        return self._columns["tp"].device

    def _puts_off(self, batch: Batch) -> bool:
        """Whether the batch has joined the backlog, to be counted before anyone looks."""
        if not (self._may_wait and self._detail.is_cpu and self._backlog.takes(batch)):
            return False
        if self._backlog.is_full:
            self._caught_up()
        return True

    def _caught_up(self) -> dict[str, Tensor]:
        """The four columns, with the backlog counted."""
        if self._backlog:
            batch, self._backlog = self._backlog.joined(), Backlog()
            self._add(batch)
        return self._columns

    def _saved(self) -> dict[str, Tensor]:
        detail = {DETAIL: self._detail} if self._detail.numel() else {}
        return self._caught_up() | self._grid.in_checkpoint() | detail

    def _table(self) -> Tensor:
        return torch.stack([*self._caught_up().values()])

    def _move(self, device: torch.device) -> None:
        device = home(device, self._ranks.dtype)
        if device == self._device:
            return
        table, detail = self._table(), self._detail
        if table.is_meta:  # which keeps no values, so the count starts from zero
            table, detail = torch.zeros_like(table, device=device), Detail.none(self._grid).values
            self._ranks.loaded, self._is_read_only = 0, False
        self._hold(table.to(device), detail)

    def _hold(self, table: Tensor, detail: Tensor) -> None:
        dtype = self._ranks.dtype
        with torch.inference_mode(False):  # or the counts could not be changed outside that mode
            table = table.to(home(table.device, dtype))
            self._columns: dict[str, Tensor] = {
                name: nn.Parameter(values.to(dtype, copy=True), requires_grad=False)
                for name, values in zip(COLUMNS, table, strict=True)
            }
            self._detail = detail.to(home(table.device, detail.dtype), copy=True)


def _joined(prefix: str, name: str) -> str:
    return f"{prefix}.{name}" if prefix else name
