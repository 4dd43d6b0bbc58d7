import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { SearchHit } from '../../src/shared/meeting.ts';
import { meeting, openLibrary, segment, store } from '../formats/meetings.ts';

function searchIn(...transcripts) {
  const { library } = openLibrary();
  const ids = transcripts.map((transcript) => store(library, transcript));
  const find = (query, glossary = [], limit) => library.search.find(query, glossary, limit);
  const shown = ({ snippet }) =>
    snippet.map(({ text, highlighted }) => (highlighted ? `«${text}»` : text)).join('');
  const snippets = (query, glossary) => find(query, glossary).flatMap(({ matches }) => matches.map(shown));
  return { library, ids, find, snippets };
}

const said = (...texts) => ({
  segments: texts.map((text, index) => segment(index, index * 5000, 'Ana', text)),
});

describe('what is found', () => {
  test('every place, with the moment to jump to', () => {
    const { library, ids, find } = searchIn(meeting());
    const places = (query) => find(query)[0].matches.map(({ place, startMs }) => [place, startMs]);
    expect(places('split')).toEqual([
      ['summary', null],
      ['item', 1000],
      ['segment', 1000],
    ]);
    expect(places('shop front')).toEqual([['title', null]]);
    expect(places('legal')).toEqual([['userNotes', null]]);
    expect(places('wallet')).toEqual([['item', 1000]]);
    expect(find('Friday')).toMatchObject([
      {
        id: ids[0],
        title: 'Gift cards at checkout',
        matches: [{ segmentId: library.segments.list(ids[0])[2].id }],
      },
    ]);
  });

  test.each([
    ['灰', '下周做«灰»度发布，API的测试先跑。'],
    ['发布', '下周做灰度«发布»，API的测试先跑。'],
    ['灰度发布', '下周做«灰度发布»，API的测试先跑。'],
    ['ＡＰＩ', '下周做灰度发布，«API»的测试先跑。'],
    ['api的测试', '下周做灰度发布，«API的测试»先跑。'],
    ['下周，测试', '«下周»做灰度发布，API的«测试»先跑。'],
    ['deploy', 'We «deployed» it at the café, or not.'],
    ['DEPLOYING', 'We «deployed» it at the café, or not.'],
    ['cafe', 'We deployed it at the «café», or not.'],
    ['depl', 'We «deployed» it at the café, or not.'],
    ['"deployed', 'We «deployed» it at the café, or not.'],
    ['OR NOT', 'We deployed it at the café, «or not».'],
    ['-café* (it)', 'We deployed «it» at the «café», or not.'],
  ])('%s', (query, snippet) => {
    const { snippets } = searchIn(
      said('下周做灰度发布，API的测试先跑。', 'We deployed it at the café, or not.'),
    );
    expect(snippets(query)).toEqual([snippet]);
  });

  test('nothing across Chinese punctuation, and nothing for a word that is missing', () => {
    const { find } = searchIn(said('他是研发，布置一下', 'budget'));
    expect(['发布', 'budget OR zebra', 'title:budget', '', '"*"'].flatMap((query) => find(query))).toEqual(
      [],
    );
  });

  test('glossary aliases cross languages, as whole words', () => {
    const { snippets } = searchIn(
      said('The canary releases start Monday.'),
      said('周一灰度发布'),
      said('she said so'),
    );
    const glossary = [
      { term: '灰度发布', aliases: ['Canary release'] },
      { term: 'AI', aliases: ['周一'] },
    ];
    const both = ['周一«灰度发布»', 'The «canary releases» start Monday.'];
    expect(snippets('灰度发布', glossary)).toEqual(both);
    expect(snippets('canary release', glossary)).toEqual(both);
    expect(snippets('灰度发布 monday', glossary)).toEqual(['The «canary releases» start «Monday».']);
    expect(snippets('said', glossary)).toEqual(['she «said» so']);
  });

  test('titles come first, then the phrase, one line, and words far apart; equals by date', () => {
    const { ids, find } = searchIn(
      { ...said('a gift', 'a card'), date: '2027-05-01' },
      { ...said('a card as a gift'), date: '2027-04-01' },
      { ...said('a gift card'), date: '2027-03-01' },
      { ...said('a gift card'), date: '2027-02-01' },
      { ...said('hello'), title: 'Gift cards', date: '1969-01-01' },
      said('only a gift'),
    );
    expect(find('gift card').map(({ id }) => id)).toEqual([ids[4], ids[2], ids[3], ids[1], ids[0]]);
    expect(find('gift card', [], 2).map(({ id }) => id)).toEqual([ids[4], ids[2]]);
  });

  test('a long turn is cut to the words around the match', () => {
    const { snippets } = searchIn(
      said(`${'something earlier '.repeat(50)}zebra ${'😀 and later '.repeat(50)}`),
    );
    expect(snippets('zebra')).toEqual([expect.stringMatching(/^…(something |earlier )+«zebra» .{80,130}…$/)]);
  });

  test('any query is plain text, and any line finds itself', () => {
    const { library, find } = searchIn(meeting());
    const piece = fc.oneof(
      fc.string({ unit: 'binary', maxLength: 3 }),
      fc.constantFrom(...'"*^:()+-{}，发 ', 'NEAR', 'AND'),
    );
    const property = fc.property(fc.array(piece), (pieces) => {
      const text = `word ${pieces.join('')}`;
      SearchHit.array().parse(find(pieces.join('')));
      const id = store(library, said(text));
      expect(find(text, [], 1000).map((hit) => hit.id)).toContain(id);
    });
    fc.assert(property, { seed: 7, numRuns: 150 });
  });
});

describe('the index follows', () => {
  test('corrections of a line, a name, a title and an item', () => {
    const {
      library,
      ids: [id],
      find,
      snippets,
    } = searchIn(meeting());
    const { segments, items } = library.meeting(id);
    library.segments.edit(id, segments[2].id, 'Siobhan writes them by Monday.');
    library.speakers.rename(id, 'Bo', 'Bogdan');
    library.meetings.edit(id, { title: 'Vouchers' });
    library.db.prepare(`UPDATE items SET status = 'deleted' WHERE id = ?`).run(items[0].id);
    expect(snippets('siobhan')).toEqual(['«Siobhan» writes them by Monday.']);
    expect(snippets('bogdan')).toEqual([expect.stringMatching(/^«Bogdan»: Okay/)]);
    expect(snippets('voucher')).toEqual(['«Vouchers» · shop front']);
    expect(['friday', 'cards checkout', 'wallet'].flatMap((query) => find(query))).toEqual([]);
    library.speakers.rename(id, 'Bogdan', 'Ana');
    expect(find('bogdan')).toEqual([]);
  });

  test('a meeting that is hidden and restored', () => {
    const {
      library,
      ids: [id],
      find,
    } = searchIn(meeting());
    library.meetings.hide(id);
    expect(find('split')).toEqual([]);
    library.meetings.restore(id);
    expect(find('split')).toHaveLength(1);
  });
});
