"""The Streamlit pages, the board component and the records."""
