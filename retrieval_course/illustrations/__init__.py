"""What goes on inside an index: the figures and controls of lessons 07, 08 and 16."""
