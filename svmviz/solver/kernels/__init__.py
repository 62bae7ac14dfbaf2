"""Kernels: `families.py` declares each one, and `values.py` computes with any of them."""

from svmviz.solver.kernels.families import KERNEL_NAMES, KERNELS, Kernel, KernelFamily
from svmviz.solver.kernels.values import (
    LARGEST_KERNEL_VALUE,
    KernelOverflowError,
    kernel_matrix,
    kernel_sum,
    weight_vector,
)

__all__ = [
    "KERNELS",
    "KERNEL_NAMES",
    "LARGEST_KERNEL_VALUE",
    "Kernel",
    "KernelFamily",
    "KernelOverflowError",
    "kernel_matrix",
    "kernel_sum",
    "weight_vector",
]
