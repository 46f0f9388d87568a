// Each user registers a strategy that the vault later delegatecalls; the fix asks it through staticcall.
pragma solidity ^0.7.6;

contract PayoutVault {
    struct Profile { address strategy; uint256 balance; }
    mapping(address => Profile) public profiles;

    function deposit() external payable {
        profiles[msg.sender].balance += msg.value;
    }
    function chooseStrategy(address strategy) external {
        require(strategy != address(0), "zero");
        profiles[msg.sender].strategy = strategy;
    }
    function draw() external {
        Profile storage p = profiles[msg.sender];
        uint256 amount = _instalment(p);
        require(amount <= p.balance, "too much");
        p.balance -= amount;
        msg.sender.transfer(amount);
    }
    function _instalment(Profile storage p) private returns (uint256) {
        bytes memory query = abi.encodeWithSignature("instalment(uint256)", p.balance);
        (bool ok, bytes memory out) = p.strategy.delegatecall(query); //-
        (bool ok, bytes memory out) = p.strategy.staticcall(query); //+
        require(ok, "strategy failed");
        return abi.decode(out, (uint256));
    }
}
