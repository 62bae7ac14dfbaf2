"""The most that Streamlit allows: a fragment that only echoes, to a page that only asks again."""

import streamlit as st

ECHO = """
export default function ({ data, setStateValue }) {
  if (data === window.echoes) return;
  window.echoes = data;
  setStateValue("count", data + 1);
}
"""
echo = st.components.v2.component("echo", js=ECHO)


@st.fragment
def answer() -> None:
    count = (st.session_state.get("echo") or {}).get("count") or 0
    echo(key="echo", data=count, on_count_change=lambda: None)


answer()
