/** `ui/streamlit_host.py` puts this before the loader: the addresses of two folders. */
declare const SITE: { bundle: string; plotly: string };

type Component = {
  data: Uint8Array;
  key: string;
  setStateValue(name: string, value: unknown): void;
};

interface Window {
  /** The mounted app, ready to hear the component again. */
  svmviz?: Promise<(component: Component) => void>;
  Plotly: Plotly;
}
