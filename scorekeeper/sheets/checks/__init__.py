"""What must hold before a reading is saved."""
