/** The one window that the page may open. It loads nothing: the page draws into it. */
export const SUMMARY_WINDOW = { url: 'about:blank', frameName: 'summary' };
