import { app, BrowserWindow, session } from 'electron';

const PRINT_URL = 'https://print.invalid/';

/** Prints in a window that runs no script and whose every request is answered from memory. */
export async function printToPdf(html: string | Uint8Array): Promise<Uint8Array> {
  const printing = session.fromPartition('print', { cache: false });
  const headers = {
    'Content-Type': 'text/html; charset=utf-8',
    'Content-Security-Policy': "default-src 'none'; style-src 'unsafe-inline'",
  };
  printing.protocol.handle('https', () => new Response(Buffer.from(html), { headers }));
  const window = new BrowserWindow({
    show: false,
    webPreferences: { session: printing, javascript: false, sandbox: true },
  });
  try {
    await window.loadURL(PRINT_URL);
    const pageSize = ['US', 'CA'].includes(app.getLocaleCountryCode()) ? 'Letter' : 'A4';
    return await window.webContents.printToPDF({ pageSize, printBackground: true });
  } finally {
    window.destroy();
    printing.protocol.unhandle('https');
  }
}
