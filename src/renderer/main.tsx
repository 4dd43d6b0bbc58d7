// Imported here, and not from a style sheet, so that the build lists its licence.
import '@fontsource-variable/inter/wght.css';
import './styles/index.css';
import { createRoot } from 'react-dom/client';
import { App } from './App.tsx';
import { captureWhileRecording } from './capture/recording-capture.ts';
import { CannotStart } from './CannotStart.tsx';
import './styles/narrow.css';
import { loadApp } from './state/app.ts';
import { followAppearance } from './state/appearance.ts';

const root = createRoot(document.getElementById('root')!, {
  onUncaughtError: (error) => root.render(<CannotStart error={error} />),
});

followAppearance(document);
loadApp().then(
  () => {
    captureWhileRecording();
    root.render(<App />);
  },
  (error: unknown) => root.render(<CannotStart error={error} />),
);
