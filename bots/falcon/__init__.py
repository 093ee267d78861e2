"""FALCONBot (Wang and Tan 2014), which learns to fight while it plays."""
