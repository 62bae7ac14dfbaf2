from svmviz.ui.streamlit_host import show

show("solver")
