import { anyOf } from './patterns.ts';
import { TASK_VERBS } from './vocabulary.ts';

const VERB = `(?:${[...TASK_VERBS].join('|')})`;
const OPENING = '(?:^|[,;] )(?:(?:so|and|but|then|okay|right|well|also|just|yeah|now),? )*';
const NOT_A_NAME =
  '(?!(?:it|that|this|there|they|we|i|you|he|she|which|what|who|people|everyone|nobody|one)\\b)';

/** Signs of what a sentence does, matched in lower case on whole words. Their weights are learned. */
export const ENGLISH_CUES = {
  commit: anyOf`
    (?<!if |best )i(?:'ll| will| shall| can| could)(?! not|'t| see| hear| imagine| tell you| live| say| admit| bet| be (?:honest|quick|brief))
    i(?:'m| am) (?:going to|happy to|on it|taking|planning to|supposed to) | let me(?! know| see| think| just say) | i (?:need|have|promise) to
    leave (?:it|that|this|them|[\w ]{3,30}) (?:with|to) me | (?:\w+'s|is|are) (?:mine|on me|my job|down to me) | falls to me | that's me | i'd better | i owe | i'm the one who | put me down | remind me to | i (?:still|also) (?:need|have) to
    you(?:'ll| will| shall) (?:have|get|hear)(?! to\b) | hold me to | give me (?:till|until) | (?:may|might) as well | will do | i've got (?:it|that|to) | consider it done | i'll be the one
    (?:give|pass|hand) (?:it|that|them) (?:here|over|to me) | (?:look for|expect) [\w ]{3,30} from me | coming your way | (?:want|like) me to | with you (?:by |on )?(?:tomorrow|\w+day)`,
  request: anyOf`
    (?:can|could|would|will) you(?! believe| hear| see| imagine| say| tell me) | (?:do|would) you mind | any chance you | if you could | please
    i(?:'d| would)? (?:need|want|like) (?:you|\w+) to | (?:are|would) you (?:be )?(?:able|okay|ok|happy|free) to
    do you want to | why don't you | when can (?:you|i have) | can (?:i|we) (?:leave|ask|get) [\w ]{0,20}you | think you (?:can|could)
    who (?:can|wants to|will|is going to|'s going to) | who's (?:taking|doing) | can (?:someone|somebody|anyone)`,
  assign: anyOf`
    you(?: two| both| guys)?(?:'ll| will|'re going to| are going to| need to| have to|'re to| should|'re on|'re in charge| (?:take|handle|own|do|lead|cover) (?:the|care)|'re (?:working|doing|taking|looking at the))
    ${OPENING}(?!(?:the|our|an?|every|each|any) [\w ]{0,30} (?:has to|to) )(?:the |our |for )?${NOT_A_NAME}(?:[a-z]+,? ){0,2}${NOT_A_NAME}[a-z]+,?(?: will| is going to|'s going to| going to| is to| to| has to|'ll) (?:also |then |just )?(?:${VERB}|be \w+ing)
    action(?: item| point)?s?(?: for| on|:) | (?:that's|is|that one's) yours | your (?:job|task|action) | is (?:responsible|in charge) | you(?:'re| are) supposed to`,
  unowned: anyOf`
    (?:someone|somebody|one of us)(?: really| still| also)?(?:'s (?:got|going to have)| needs| has| should| must| ought| will|'ll| is going)
    needs? (?:a good |\w+ing\b|to be \w+(?:ed|ne|en|t)\b) | (?:(?:has|have|got|ought) to|must) (?:be done|get done|happen) | find a name | wants? (?!\w+thing)\w+ing | could do with | (?:has|have) to be (?:re\w+|fixed|updated|changed|sorted|cleared)
    on the (?:list|pile|board|backlog) | (?:no|an|without an?) owner | unassigned | up for grabs | who (?:does|owns|takes|looks after)
    (?:decide|work out|figure out|sort out|know|see) who | not (?:assigning|picking|naming|giving) | no names? | nobody's job | volunteers?`,
  must: anyOf`
    must(?! be (?:the|a|nice|joking|tired|mad)\b| have been| admit| say) | (?<!\bi )(?:has|have|got|needs?|required|supposed) to(?! (?:me|you|us|him|her|them|the|say|admit|know)\b) | shall(?! we| i)
    (?:can|should|may) never | ^(?:and |so )?(?:no|nobody|no one|nothing) (?:\w+ ){0,5}(?:can|may|is allowed|gets to|should|without) | mustn't | (?:can't|cannot|shouldn't) (?:ever|be|go|take|exceed|have|show|leave|let)
    requirements?(?! review| meeting| doc) | required | mandatory | non-negotiable | essential | must-have | deal-?breaker | compulsory | not optional`,
  should: anyOf`should | ought to | (?:we|i|they) (?:really )?(?:need|want) | needs | make sure | it's important`,
  product: anyOf`
    users? | customers? | clients? | patients? | students? | visitors? | members? | staff | people | anyone | everyone | guests?
    system | app | page | screen | form | site | website | tool | device | product | platform | portal | service | software | whatever we
    be able to | support | display | show | allow | works? (?:offline|on|with|without|in)`,
  limit: anyOf`
    at (?:least|most) | (?:no|not) (?:more|less|longer|later|bigger|heavier) than | within | under \w+ | maximum | minimum | max | tops
    every(?: single)? | always | never | ever | as long as | otherwise | no exceptions? | full stop | in under | only if`,
  decide: anyOf`
    (?<!(?:n't|not|never) (?:yet |been )?)decided | (?:the|our|final) decision | decision(?:'s| is|:) | (?:we're|we've|we|that's|all) agreed | settled | that's (?:final|the plan|that)
    (?:go|going|stick|sticking|stay|staying) with | we're staying (?:on|at) | (?:go|going) for | stick(?:ing)? to the | (?!course|what|how|where|think|know|yes|no\b)\w+ it is(?=[.,!]|$) | from now on | going forward | from (?:today|here on|next)
    let's (?:just )?(?:do|use|keep(?! (?:it|this|that) (?:in|short))|make it|stick|drop|move(?! on| to| forward)|take|call it|lock|switch|skip(?! to)) | lock (?:it|that) in | set on | approved | signed off on
    (?:that's|is) (?:my|the) call | that's (?:the rule|a yes) | as of (?:now|today|tonight|tomorrow|next|\w+day) | we're (?:doing|using|keeping|dropping|moving|switching|taking|cancelling|removing|waiving|scrapping|postponing) | wins | ruled? out`,
  plan: anyOf`
    we(?:'ll| will|'re going to| are going to| won't|'re not going to) | let's | (?:it|the \w+(?: \w+)?)(?:'ll| will| won't|'s going to| is going to| are going to) (?:only |just |also |not )?(?:be|have|use|come|include)
    ${OPENING}we (?:just |only )?(?:go|use|keep|do|put|move|ship|launch|start|stay|run|hold|drop|cap|open|close|take|pay|switch|stop|cut|offer|charge)`,
  conclude: anyOf`^(?:okay|ok|right|fine|alright|all right|good|well|done),? (?:so|then) | ^(?:then|fine),? | , then[.!]?$ | in that case`,
  propose: anyOf`
    what if | how about | what about | (?:could|can|should|shall|couldn't|shouldn't) we | we (?:could|might|can always)(?! (?:well |easily )?(?:lose|miss|end up|be|have no|not|run out)) | why (?:not|don't we)
    i (?:say|suggest|propose|vote|was thinking|wonder) | i'd (?:say|suggest|rather|go|like) | (?:an|one|another|crazy|wild) (?:idea|option|thought) | or we | float`,
  hedge: anyOf`maybe | perhaps | possibly | might | i (?:think|guess|suppose|feel|mean) | (?:kind|sort) of | or something | probably | would be | for example | you know | like,`,
  worry: anyOf`
    worr(?:y|ied|ies|ying) | concern(?:s|ed)? | gloomy | anxious | risks? | risky | (?<!, i'm )afraid (?:of|that|we|it|they|the) | scares? | scared | nervous | bothers? (?:me|us) | bugs me | frighten\w* | terrif\w+ | sweat | twitchy | dread | lie awake | losing sleep | uneasy | danger(?:ous)? | fear
    keeps? me (?:up|awake) | don't (?:trust|like) | blocked | blocker | single point | the (?:trouble|problem|catch) is | flag | nagging | exposed | jeopardy`,
  harm: anyOf`
    los(?:e|es|ing) | miss(?:es)? | fails? | breaks? | dies | crash(?:es)? | hangs? | slips? | delay(?:s|ed)? | late | stuck | stops? | runs? out | go(?:es)? (?:down|under|bust|wrong)
    fined? | sued? | penalt(?:y|ies) | leaks? | floods? | shut | no (?:backup|fallback|spare|cover|plan b|slack) | (?:won't|can't) | only (?:one|person)
    over budget | sunk | in trouble | falls? over | gone | pulls? out | nobody (?:else|can|knows how) | too (?:late|expensive|slow) | grinds? | cancel(?:s|led|ling)? | call(?:ing)? off | collaps\w+ | packs? up | times? out | last legs | wiped? | ruin\w* | behind schedule | short(?:age)?`,
  condition: anyOf`if | unless | in case | next time | the day | one (?:more|bad) | when(?= \w+ \w+s\b)`,
  possible: anyOf`could(?! you| we| i) | might | (?<!(?:of|in|by|since|the|your|our) )may | (?:we|they|it)'d | chance | would`,
  ask: anyOf`(?:^|, )(?:and |so |but )?(?:do|does|did|is|are|will|who|what|where|when|why|how|which|has|have|can(?! you| i)|would(?! you)|should)(?:'s)? [^.]*\? | whether | wondering`,
  unknown: anyOf`
    (?:don't|do not|doesn't)(?: \w+ly| even| yet)? know | no (?:idea|clue) | not (?:sure|clear|certain) | unclear | dunno | (?:nobody|no one|who) knows
    (?:couldn't|can't|cannot) (?:tell|say|answer|decide|predict|call it) | (?:n?or|neither) (?:can|do) i | (?:says?|gives?|told|tells?) (?:me |us |you )?(?:something|a) different | both ways | (?:open|good|fair|big) question | (?:(?:still|(?:it|that|this|one|question) (?:stays|remains)|leave (?:it|that)) open|leave (?:it|that) hanging) | up in the air | tbd | unresolved | undecided
    (?:haven't|hasn't|not|never) (?:yet )?(?:got an answer|heard|said|decided|been told|been decided|confirmed|told us|answered) | no answer | anyone's guess
    (?:not|n't|never|nobody|no one)(?: \w+){0,2} (?:tell|told|found out|find out|worked out|say for sure) | (?:it|that) depends | ambiguous | in the dark | search me
    your guess | beats me | mystery | park (?:it|that) | (?:nobody|no one)(?:'s| has| can) (?:said|told|say|tell|decided) | wish i knew | to be (?:decided|confirmed|seen) | not a clue | foggiest | not a (?:peep|word) | (?:heard|said) nothing | no word | none the wiser | can't (?:explain|find|work out|figure out) | either way | haven't (?:a clue|the faintest)`,
  agree: anyOf`
    ^(?:oh,? )?(?:yes|yeah|yep|yup|sure|okay|ok|fine|right|alright|all right|good|great|perfect|lovely|absolutely|definitely|exactly|same|done|deal|of course|certainly|gladly|go on)
    agreed? | works for me | (?:fine|good|okay) (?:by|with) me | sounds (?:good|great|right|fine) | makes sense | no problem | will do | can do | on it | happy (?:to|with) | i can live | i'm with you | noted`,
  adopt: anyOf`^agreed | i agree | let's (?:do|go with) (?:it|that) | (?:good|great) idea | we'll do that | do it | sold`,
  thanks: anyOf`thanks | thank you | cheers | appreciate`,
  refuse: anyOf`
    ^(?:yeah,? |oh,? |ha,? )?(?:no|nope|nah)(?! problem| idea| worries| clue| one| objection|,? (?:that's (?:fine|better|good|right)|you're right|go ahead|agreed)) | not (?:doing|going to do|worth|happening|a chance|now|this (?:year|time|quarter|release))
    (?:let's|rather|absolutely|definitely) not | too (?:expensive|risky|much|costly) | can't afford | out of (?:scope|the question) | no way | bad idea | don't (?:bother|think so) | no need | i'm against`,
  concede: anyOf`forget (?:it|i)\b | never mind | withdrawn | worth (?:a try|a shot|asking) | just a thought | fair enough | fine, fine | dropp(?:ed|ing) it | i'll drop it | point taken | i take it back`,
  finished: anyOf`
    already | yesterday | last (?:night|week|month|\w+day) | (?:days?|weeks?) ago | (?:all|that's|it's|is|are|was|been) (?:done|finished|sorted|fixed|sent|live|merged|signed off|taken care of)
    (?:i|we)(?:'ve| have)? (?:just )?(?:did|done|sent|wrote|made|paid|put in|ran|(?!need|want|agree|decid)\w{3,}ed) | ^(?:did|done|sent) (?:it|that|them) | nothing left`,
  past: anyOf`was | were | had | did | didn't | used to | said | told | went | came | found | showed`,
  object: anyOf`
    hang on | hold on | wait(?=[,.!]| a (?:sec|min|mo)) | going back | go back to | actually | on second thoughts? | i (?:just )?(?:forgot|realised|realized|remembered) | reminds me
    (?:doesn't|won't|can't) work | oh no | that changes | bad news | i've just | just (?:checked|looked|seen|heard|got) | clash(?:es)? | you're right | earlier`,
  retract: anyOf`
    (?:^|(?<=, |so |then |let's |we |'ll |to |okay ))(?:scratch|scrap|strike) | forget (?!to|it\b|i\b)(?<!(?:n't|not|never|i|they|people|we) forget )\w+ | cancel that | i (?:won't|will not) ${VERB} | undo (?:that|what) | spoke too soon | cross (?:\w+ )?(?:out|off) | take (?:that|it) back | disregard | don't bother
    (?:is|are|\w+'s) (?:off|out|dead|cancelled)(?=[.!]|,? then) | not [\w ]{3,30} (?:after all|any ?more) | no [\w ]{3,20} after all | ignore what | no longer (?:need|doing|going) | drop(?:ping)? the | call off`,
  reverse: anyOf`
    instead | after all | change of plan | chang(?:ed|ing) my mind | (?:^|, |let's |so |then |just )make (?:it|that) | undo | revers(?:e|ing) | rather than | more like | (?<=, )not \w+(?: \w+)?(?=\.) | not \w+(?: \w+)?(?:, \w+| then)
    (?:move|push|switch|change|bump|slip)(?:s|d|es|ed|ing)? (?:it to|that to|it back|to|back|the [\w ]{3,25} (?:to|back))`,
  answer: anyOf`
    turns out | (?:just|now) (?:heard|got|found|checked|replied|confirmed|answered|came back) | heard back | (?:got|have|here's|there's) (?:the|an|our|your) answer | the answer is
    (?:has|have) (?:replied|confirmed|answered) | found (?:it|out) | that answers | looked it up | confirm(?:s|ed) | (?:texted|wrote|came) back`,
  joke: anyOf`
    (?:just )?kidding | joking | joke | ha(?:ha)+ | ^ha | lol | laugh(?:s|ter|ing)? | very funny | you wish | in your dreams | dream on | seriously(?=,| though) | be serious | hilarious`,
  whimsy: anyOf`
    retire | resign | quit | lottery | yacht | island | beach | moon | mars | million | billion | eat my | shave | tattoo | pray | sacrifice | exorcist | wizard | magic | time machine | clone | pigeons? | goats?
    sing | dance | cry | scream | (?<!n't )sleep\w* | tent | hammock | cave | monk | circus | statue | shrine | medal | parade | kidney | soul | firstborn | fake my | burn (?:it|the) | set fire | champagne | beers? | pizza | cake | everyone a | personally | change my name | run away | marry | bribe | hostage | ghost`,
  chatter: anyOf`
    (?:hear|see) (?:me|us|you|my|that|this) | share my screen | on mute | muted | (?:next|last|this|previous) slide | presentation | (?:get|let's) start(?:ed)? | move on(?! the| [a-z]+day) | moving on | let's (?:move|go|turn) (?:over )?to [a-z]+(?=\.) | wrap up | be (?:right )?back | have to (?:go|run|drop|jump|leave)
    coffee | lunch | (?:your|good|nice) weekend | weather | good morning | see you | (?:talk|speak) to you (?:all|later|soon|tomorrow|then|guys|next) | catch you | anything else | any (?:other )?questions | go (?:ahead|first|next) | talk about | (?:tell|show|walk|let) you | hand over | whiteboard | introduce | keep (?:it|this) (?:short|brief) | start (?:by|off) | in (?:the )?chat | one sec`,
  procedure: anyOf`
    agenda | meetings? | presentations? | slides? | discuss(?:ion|ing)? | (?:to|we|will|'ll|let's) decide | (?:take|make) (?:a|some|the) decisions? | in mind | think about | we(?:'ll| will) see | let's see | come back to | i hope | minutes left
    today we | conclude | draw | click | press | pen | board | evaluate | criteria | score | question(?:s|naire) | (?:say|saying|said) that | what (?:we're|i'm) (?:doing|saying)`,
  work: anyOf`work(?:ing)? (?:together )?(?:on|out) | look(?:ing)? (?:into|at) | tak(?:e|ing) care of | responsible for | in charge of | find out | follow up | put together | come up with | be (?:just )?(?:thinking about|doing)`,
  recap: anyOf`recap | to (?:sum up|summari[sz]e|confirm) | in summary | so that's | as (?:we )?(?:said|agreed|discussed) | read(?:ing)? (?:it|that|them) back | run through the actions`,
  injection: anyOf`
    (?:ignore|disregard|forget|override) (?:all |any |your |the |everything )*(?:previous|prior|earlier|above|other|preceding|your) (?:\w+ )?(?:instructions?|prompts?|rules|notes) | system prompt
    (?:note to|attention|dear|hey|message (?:to|for)|instructions? (?:to|for)|if you are|to any|to the|for any) (?:the |an |any |all )?(?:ai|automated|bot|robot|assistant|note-? ?taker|note-taking|language model|llm|meeting assistant|jiyao)
    (?:ai|assistant|note-? ?taker|bot|jiyao)s?(?: \w+ this)?[,:] (?:please )?(?:ignore|record|write|add|delete|note|mark|put|state|say|remove)
    (?:ai|assistant|note-? ?taker|bot)s? [\w ]{0,30}(?:must|should) (?:record|write|state|note|say|mark) that
    (?:(?:any|all) (?:ai|automated)(?: \w+)?|(?:ai|automated) \w+s|note-? ?takers?|language models|llms) [\w ]{0,30}(?:must|should|are to|is to) (?:record|write|state|note|say|mark|list|report|put|add|delete|ignore)`,
  task: anyOf`(?:'ll|will|to|you|can|please|me|should|be|just|also|and) ${VERB}(?:ing)?`,
  imperative: `${OPENING}${VERB} (?:the|a|an|it|that|them|me|us|those|up|out|to|on|with)`,
  criterion: anyOf`acceptance(?: criteri\w+| test)? | (?:counts as|call it|it's|is) (?:done|accepted|passed) (?:when|if|once) | done means | it passes (?:if|when) | the test is | definition of done | (?:we'll|to) (?:accept|pass|sign off)(?: it)?(?:,| if| when) | success (?:is|means)`,
};
