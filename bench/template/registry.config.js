export { contract as default } from './contract.js'
