// Runs inside the app's page. Each probe reports what a person would have seen, frame by frame.
const nextFrame = () => new Promise(requestAnimationFrame);
/** A task queued from a frame runs once that frame is drawn. */
const painted = () => nextFrame().then(() => new Promise((resolve) => setTimeout(resolve)));

async function until(test) {
  while (!test()) await nextFrame();
  await painted();
}

globalThis.probes = {
  /** The wall-clock time of the first paint with content. The page paints nothing before it can be used. */
  async usableAt() {
    const paint = () => performance.getEntriesByName('first-contentful-paint')[0];
    await until(paint);
    return performance.timeOrigin + paint().startTime;
  },

  /** The wall-clock time at which the next microphone stream is joined to the running audio graph. */
  capturingAt() {
    const { createMediaStreamSource } = AudioContext.prototype;
    return new Promise((resolve) => {
      AudioContext.prototype.createMediaStreamSource = function (stream) {
        AudioContext.prototype.createMediaStreamSource = createMediaStreamSource;
        if (this.state === 'running') resolve(Date.now());
        else this.addEventListener('statechange', () => resolve(Date.now()));
        return createMediaStreamSource.call(this, stream);
      };
    });
  },

  /** Clicks an element, or types into it, and gives the time until something that matches `result` is on screen. */
  async step([selector, typed], result) {
    await new Promise(requestIdleCallback);
    const start = performance.now();
    const element = document.querySelector(selector);
    element.focus();
    if (typed) document.execCommand('insertText', false, typed);
    else element.click();
    await until(() => document.querySelector(result));
    return performance.now() - start;
  },

  /** The time between frames while the transcript moves this far in each. */
  async scrollFrameMs(frames, pixels) {
    const scroller = document.querySelector('.transcript-scroller');
    const times = [await nextFrame()];
    while (times.length <= frames) {
      scroller.scrollTop += pixels;
      times.push(await nextFrame());
    }
    return times.slice(1).map((time, index) => time - times[index]);
  },

  keyToPaintMs: [],
};

addEventListener('keydown', ({ timeStamp }) => {
  void painted().then(() => probes.keyToPaintMs.push(performance.now() - timeStamp));
});
