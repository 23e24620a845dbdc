"""The right of reply, review by staff, erasure and the register of corrections."""
