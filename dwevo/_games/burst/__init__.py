"""Burst: keep drawing for points, or bank them before the zeros come."""
