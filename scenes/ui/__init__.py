"""Drawing, input and widgets that every scene shares."""
