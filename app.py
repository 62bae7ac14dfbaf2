"""The playground, and the entry point: `streamlit run app.py`.

Streamlit finds the other pages in `pages/`. With `st.navigation` instead, a page's address
would depend on which one the server happened to be asked for first.
"""

from svmviz.ui.streamlit_host import show

show("playground")
