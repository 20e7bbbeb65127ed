"""Each lesson's exercises, in order, with the mistakes that learners are known to make."""
