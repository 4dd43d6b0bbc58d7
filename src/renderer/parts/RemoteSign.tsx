import { CloudUpload } from 'lucide-react';
import type { ReactNode } from 'react';
import { useStrings } from '../strings/index.ts';

/** Shown wherever text goes to a model on a server. */
export function RemoteSign({ host }: { host: string }): ReactNode {
  const text = useStrings().remote.sending(host);
  return (
    <span className="chip warning" title={text}>
      <CloudUpload />
      <span className="one-line">{text}</span>
    </span>
  );
}
