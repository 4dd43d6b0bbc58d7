import { CHORES } from '../upkeep/chores.ts';
import { serve } from './serve.ts';
import { upkeepApi } from './upkeep-api.ts';

serve(upkeepApi, { scrub: ({ home }) => CHORES.scrub(home), backup: ({ home }) => CHORES.backup(home) });
