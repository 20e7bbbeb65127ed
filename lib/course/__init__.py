"""The `retrieval-course` command. No lesson imports this package."""
