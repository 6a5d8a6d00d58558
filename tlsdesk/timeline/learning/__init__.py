"""The default method: features of days and sentences, and the models fitted on them."""
