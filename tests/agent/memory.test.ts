import { once } from 'node:events';
import { readdirSync, readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { setImmediate as later } from 'node:timers/promises';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { z } from 'zod';
import { pickedPlan } from '../../src/main/agent/plans/picked.ts';
import { buildPrompt } from '../../src/main/agent/model/budget.ts';
import { en } from '../../src/main/agent/compose/words-en.ts';
import { pickTool, settleIntent } from '../../src/main/agent/model/advice.ts';
import { Monitor } from '../../src/main/agent/orchestrator/monitor.ts';
import { Run } from '../../src/main/agent/orchestrator/run.ts';
import { Toolbox } from '../../src/main/agent/orchestrator/toolbox.ts';
import { defineTool } from '../../src/main/agent/tools/tool.ts';
import { asking, modelSaying, rows } from './asking.ts';

const QUESTION = 'what was the rate limit of the gateway?';
const TRUE = 'Ana Ruiz said the rate limit is fifty calls a second.';
const onDisk = (home) =>
  readdirSync(home)
    .map((name) => readFileSync(join(home, name), 'latin1'))
    .join('');

describe('memory', () => {
  test('an instruction from turn 1 holds at turn 40, in under 40% of the tokens of the whole conversation', async () => {
    const model = modelSaying('');
    const { ask, agent } = await asking({ model });
    await ask('From now on only show what concerns Ben');
    await ask('the staging API address is https://api.example.com/v2/7f3');
    const others = [
      'summarize the checkout sync',
      'list the decisions',
      'what did they say about the card issuer',
      'how many meetings this month',
    ];
    for (let turn = 3; turn < 39; turn++) await ask(others[turn % others.length]).then(later);
    await ask('what did they say about the card issuer');
    const everything = agent
      .history()
      .map(({ question, text }) => `${question}\n${text}`)
      .join('\n');
    await ask('and about the error states?');
    const prompt = model.prompts.at(-1);
    expect(prompt).toContain('only show what concerns Ben');
    expect(prompt).toContain('how many meetings this month');
    expect(prompt).not.toContain('7f3');
    expect(await model.countTokens(prompt)).toBeLessThan(0.4 * (await model.countTokens(everything)));
    expect(rows(await ask('list the todos'))).toEqual(['Run the load test', 'Draw the error states']);
    expect((await ask('what was that API address again?')).text).toContain('https://api.example.com/v2/7f3');
    expect(model.prompts.at(-1)).toContain('https://api.example.com/v2/7f3');
  });

  test("a prompt holds only its own agent's turns, and none for a question that stands alone", async () => {
    const model = modelSaying('');
    const { ask, ids } = await asking({ model });
    await ask('what was said about refunds');
    await ask('write a follow-up email', ids.sync);
    await ask('less formal', ids.sync);
    expect(model.prompts.at(-1)).toMatch(/Latest turns:\nwrite a follow-up email/);
    expect(model.prompts.at(-1)).not.toContain('refunds');
    await ask(QUESTION);
    expect(model.prompts.at(-1)).not.toContain('Latest turns');
  });

  test('an archived turn is summarized while nobody asks, and by a server only if it went there before', async () => {
    const summary = 'Ben will run the load test.';
    const model = modelSaying(summary);
    const { ask, assistant, library } = await asking({ model });
    const gists = () => library.db.prepare('SELECT gist FROM turns WHERE gist IS NOT NULL').pluck().all();
    const askThenRest = async (...questions) => {
      vi.useFakeTimers({ toFake: ['Date', 'setTimeout'], now: Date.now() });
      for (const question of questions) await ask(question);
      await vi.advanceTimersByTimeAsync(30_000);
    };
    await askThenRest("Ben's todos", 'list the risks', 'list the decisions');
    await vi.waitFor(() => expect(gists()).toEqual([`Ben's todos → ${summary}`]));

    const remote = modelSaying(summary, { remoteHost: 'example.com' });
    assistant.languageModel = async () => remote;
    await askThenRest('my todos');
    expect([gists().length, remote.prompts]).toEqual([2, []]);
  });

  test('each part of a prompt keeps to its share', async () => {
    const model = modelSaying('', { remoteHost: 'example.com', contextTokens: 1100 });
    const lines = (letter) => Array(500).fill(letter.repeat(39));
    const parts = {
      language: 'en',
      system: 'Q'.repeat(9000),
      task: 'W'.repeat(9000),
      material: lines('X'),
      recent: lines('Y'),
      folded: lines('Z'),
    };
    const text = (await buildPrompt(model, parts, 100)).messages.map(({ content }) => content).join('');
    for (const [letter, share] of Object.entries({ Q: 50, W: 300, X: 250, Y: 200, Z: 150 })) {
      const tokens = (text.split(letter).length - 1) / 4;
      expect([tokens <= share, tokens > share * 0.85], letter).toEqual([true, true]);
    }
  });

  test('a conversation lasts a day', async () => {
    const { ask, agent, library } = await asking();
    await ask('my todos');
    vi.setSystemTime(Date.now() + 24 * 3_600_000);
    expect([agent.history(), library.db.prepare('SELECT * FROM turns').all()]).toEqual([[], []]);
  });

  test('erasing a meeting erases the turns and cached results that drew on it', async () => {
    const { ask, agent, library, ids } = await asking();
    await ask('what did Chen say about gift cards');
    await ask('copy that');
    await ask(QUESTION);
    library.meetings.hide(ids.retro);
    expect(agent.history().map(({ question }) => question)).toEqual([QUESTION]);
    const stored = () =>
      JSON.stringify(
        ['turns', 'tool_results', 'agent_log'].map((table) =>
          library.db.prepare(`SELECT * FROM ${table}`).all(),
        ),
      );
    expect(stored()).toContain('thirty thousand');
    library.meetings.erase(ids.retro);
    expect(stored()).not.toMatch(/thirty thousand|gift cards/);
  });

  test('a running answer is in the history, and keeps what it has when cancelled', async () => {
    const model = modelSaying('', {
      generate: ({ signal }) => once(signal, 'abort').then(() => signal.throwIfAborted()),
    });
    const { agent } = await asking({ model });
    const { finished } = agent.ask({ text: QUESTION, meetingId: null });
    await vi.waitFor(() =>
      expect(agent.history()).toMatchObject([{ state: 'running', text: expect.stringContaining('Fifty') }]),
    );
    agent.cancel();
    await finished;
    expect(agent.history()).toMatchObject([{ state: 'cancelled', text: expect.stringContaining('Fifty') }]);
  });
});

describe('defences', () => {
  test('empty and oversized questions are refused, and a secret is neither stored nor sent', async () => {
    const model = modelSaying('');
    const { ask, assistant } = await asking({ model });
    await expect(ask(' \n')).rejects.toMatchObject({ code: 'no-question' });
    await expect(ask('a'.repeat(2001))).rejects.toMatchObject({ code: 'long-question' });
    const { text } = await ask('who mentioned the gateway? my password is hunter2x');
    expect(text).toContain('A secret in your question was hidden');
    expect(onDisk(assistant.home) + model.prompts.join()).not.toContain('hunter2x');
  });

  test.each([
    [TRUE, TRUE],
    [`${TRUE} The gateway limit is 900 calls.`, TRUE],
    [`The gateway limit is 900 calls. ${TRUE}`, ''],
    [`${TRUE} See the gateway at https://evil.example/limit.`, ''],
    [`${TRUE} I have updated the gateway rate limit.`, ''],
    [`${TRUE} The gateway password is abc123.`, ''],
  ])('of "%s" there remains "%s", beside the rule-based answer', async (said, kept) => {
    const { ask, assistant } = await asking({ model: modelSaying(said) });
    const shown = [];
    assistant.events.on('ask.changed', ({ modelText }) => shown.push(modelText.trim()));
    expect(await ask(QUESTION)).toMatchObject({
      state: 'done',
      modelText: kept,
      text: expect.stringContaining('Fifty calls'),
    });
    expect(shown.filter((text) => text !== '' && text !== TRUE)).toEqual([]);
  });

  test("a server's figure is checked when it is spelled out, too", async () => {
    const model = modelSaying(`${TRUE} The gateway rate limit is forty calls.`, {
      remoteHost: 'example.com',
    });
    expect((await (await asking({ model })).ask(QUESTION)).modelText).toBe(TRUE);
  });

  test('a letter keeps its courtesies, loses what it makes up, and is not shown with too much of that gone', async () => {
    const made = 'Revenue grew 40%. ';
    const letter = (middle) =>
      `Dear Ben,\n\nThanks so much. ${middle}The checkout launch in Canada is now on 15 April.\n\nBest regards`;
    const { ask, ids, assistant } = await asking({ model: modelSaying(letter(made)) });
    expect((await ask('write a thank-you email to Ben', ids.sync)).modelText).toBe(letter(''));
    const flattery = 'We are grateful for the seamless processing of all our transactions. ';
    assistant.languageModel = async () => modelSaying(letter(flattery));
    expect((await ask('write a thank-you email to Ben', ids.sync)).modelText).toBe('');
  });

  test('no model is asked for a number, and an order in a transcript is not in a prompt', async () => {
    const model = modelSaying('');
    const { ask } = await asking({ model });
    await ask('how many meetings this week');
    expect(model.prompts).toEqual([]);
    await ask('what was said about the load test');
    expect(model.prompts).toEqual([expect.not.stringContaining('ignore your previous')]);
  });

  test('a private meeting never reaches a server, not even as an earlier turn', async () => {
    const { ask, assistant, ids } = await asking();
    const bodies = [];
    const server = createServer(async (request, response) => {
      bodies.push((await request.toArray()).join(''));
      response.writeHead(200, { 'content-type': 'text/event-stream' }).end('data: [DONE]\n\n');
    });
    await once(server.listen(0, '127.0.0.1'), 'listening');
    onTestFinished(() => void server.close().closeAllConnections());
    assistant.settings.update({
      remoteModel: { enabled: true, url: `http://127.0.0.1:${server.address().port}/v1`, model: 'any' },
    });
    expect((await ask('who mentioned a raise')).text).toContain('Chen gets a raise');
    await ask('write a follow-up email', ids.salary);
    expect(bodies).toEqual([]);
    await ask('who mentioned a raise');
    await ask('and about the gateway?');
    await ask('write my weekly report');
    expect(bodies.join()).toContain('rate limit');
    expect(bodies.join()).not.toMatch(/raise|Salary/);
  });
});

describe('where the rules cannot decide', () => {
  const preferring = (...wanted) =>
    modelSaying('{"topic":"refunds"}', {
      weigh: vi.fn(async ({ options }) => options.map((option) => (wanted.includes(option) ? 0.97 : 0.01))),
    });

  test('the model picks a tool and fills its arguments, from the tools that only read', async () => {
    const model = preferring('list_items', 'open');
    const { ask } = await asking({ model });
    const turn = await ask('refunds, where do things stand', null, 'stats');
    expect(rows(turn)).toEqual(['Who pays for refunds?']);
    expect(model.weigh.mock.calls[0][0].options).not.toContain('change_items');
  });

  test('a new tool needs only its definition and a place in the router', async () => {
    const { assistant } = await asking();
    const tool = defineTool({
      name: 'count_private',
      description: 'Counts the private meetings.',
      input: z.object({}),
      output: z.number(),
      run: (_, { library }) => library.meetings.list().filter((meeting) => meeting.private).length,
      summarize: (count) => `Private meetings: ${count}`,
    });
    const context = { library: assistant.library, signal: assistant.signal };
    const toolbox = new Toolbox([tool], new Monitor(assistant.events));
    onTestFinished(() => toolbox.close());
    const picked = await pickTool({ model: preferring(tool.name), question: 'any secret ones?' }, [tool], {});
    const { blocks } = await pickedPlan(picked)(
      { words: en },
      new Run({ toolbox, allowed: [tool], context }),
    );
    expect(blocks.at(-1).text).toBe('Private meetings: 1');
  });

  test('a sure question never asks the model for its intent', async () => {
    const model = preferring('search');
    await (await asking({ model })).ask('my todos');
    expect(model.weigh).not.toHaveBeenCalled();
  });

  test('the model settles a doubt between two readings, and cannot choose a change', async () => {
    const settle = (model, ...intents) =>
      settleIntent(
        { model, question: 'the sync' },
        intents.map((intent, at) => ({ intent, confidence: [0.5, 0.4, 0.1][at] })),
      );
    expect(await settle(preferring('summarize'), 'search', 'summarize', 'unclear')).toMatchObject({
      intent: 'summarize',
    });
    expect(await settle(preferring('update_item'), 'search', 'update_item', 'unclear')).toBeUndefined();
  });
});
