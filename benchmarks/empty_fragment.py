"""The most that Streamlit allows: a fragment that only echoes what a drag sends it."""

import streamlit as st

# Like the workbench, it keeps one request in flight and counts the frames that have a new reply.
ECHO = """
const state = (window.echo ??= { sent: 0, heard: 0, shown: 0, frames: 0, hasMoved: false });
function send() {
  if (state.sent !== state.heard || !(state.hasMoved || state.isFreeRunning)) return;
  state.hasMoved = false;
  state.setStateValue("count", ++state.sent);
}
function countFrame() {
  if (state.shown !== state.heard) state.frames++;
  state.shown = state.heard;
}
export default function ({ data, setStateValue }) {
  Object.assign(state, { heard: data, setStateValue });
  window.onpointermove = () => { state.hasMoved = true; send(); };
  send();
  requestAnimationFrame(countFrame);
}
"""
echo = st.components.v2.component("echo", js=ECHO)


@st.fragment
def answer() -> None:
    count = (st.session_state.get("echo") or {}).get("count") or 0
    echo(key="echo", data=count, on_count_change=lambda: None)


answer()
