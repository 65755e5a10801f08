"""What parallel text and bilingual lists say about Arabic names."""
