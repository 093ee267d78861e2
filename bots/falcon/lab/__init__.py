"""Training and inspecting FALCONBot."""
