import { serve } from './conformance/worker/index.ts'

serve()
