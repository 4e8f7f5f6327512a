"""The caller's devices and e-mail address."""
