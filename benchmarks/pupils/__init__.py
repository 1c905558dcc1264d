"""A simulator of pupils' sheets. It shares no code with the training painter, so that it can judge the reader."""
