import { once } from 'node:events';
import { createServer } from 'node:http';
import { expect, onTestFinished, test } from 'vitest';
import { startAssistant } from '../support/assistant.ts';

test.each(['private', 'turned off'])(
  'a remote model gets nothing more once the meeting or the server is %s',
  async (change) => {
    let requests = 0;
    const server = createServer((_, response) => response.writeHead(400).end(String(++requests))).listen(
      0,
      '127.0.0.1',
    );
    onTestFinished(() => void server.close());
    await once(server, 'listening');
    const remoteModel = { enabled: true, url: `http://127.0.0.1:${server.address().port}/v1`, model: 'any' };
    const assistant = startAssistant({ settings: { remoteModel } });
    let isPrivate = false;
    const model = await assistant.languageModel({ download: false, isPrivate: () => isPrivate });
    const ask = () =>
      model.generate({ messages: [{ role: 'user', content: 'Hello' }], maxTokens: 1, urgency: 'live' });

    await expect(ask()).rejects.not.toMatchObject({ code: 'remote-withdrawn' });
    const before = requests;
    if (change === 'private') isPrivate = true;
    else assistant.settings.update({ remoteModel: { ...remoteModel, enabled: false } });
    await expect(ask()).rejects.toMatchObject({ code: 'remote-withdrawn' });
    expect([before > 0, requests]).toEqual([true, before]);
  },
);
