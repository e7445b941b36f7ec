"""What tournament chips are worth: ICM, the price of an all-in, and deals."""
