// `stakeFor` changes the total without the update.
pragma solidity 0.8.30;

contract Rewards {
    uint last;
    uint stored;
    uint total;
    mapping(address => uint) staked;
    function perToken() public view returns (uint) { return total == 0 ? stored : stored + (block.timestamp - last) * 1e18 / total; }
    modifier update() { stored = perToken(); last = block.timestamp; _; }
    function stake() external payable update { total += msg.value; staked[msg.sender] += msg.value; }
    function stakeFor(address a) external payable { total += msg.value; staked[a] += msg.value; } //~ medium
}
