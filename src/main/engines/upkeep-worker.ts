import { doChores } from '../upkeep/chores.ts';
import { serve } from './serve.ts';
import { upkeepApi } from './upkeep-api.ts';

serve(upkeepApi, { doChores: ({ home }) => doChores(home) });
