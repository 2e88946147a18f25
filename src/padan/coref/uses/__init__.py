"""What chains are for: quotations with their speakers, text that stands alone, and entities."""
