"""The screen for the pub's television. It shows what an outsider may see, and no more."""
