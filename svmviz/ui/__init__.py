"""The Streamlit side of the workbench. Its browser side is in `frontend/`."""
