"""Who is asking: whether their device may come in, and which player it belongs to."""
