"""What a project says about checking its files: settings, exclusions and words of its own."""
