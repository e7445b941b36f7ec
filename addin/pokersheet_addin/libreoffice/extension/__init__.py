"""What runs inside LibreOffice. Its Python has no packages, and may be as old as 3.8."""
