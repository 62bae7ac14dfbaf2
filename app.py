"""Entry point: `streamlit run app.py`."""

import streamlit as st

from svmviz.ui.workbench import navigation

st.navigation(navigation(), position="hidden").run()
