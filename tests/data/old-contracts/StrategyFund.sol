pragma solidity ^0.4.21;

contract StrategyFund {
    mapping (address => uint) public stake;
    mapping (bytes32 => address) public strategies;
    uint public listingFee = 10 finney;
    event Listed(bytes32 name, address code);

    function join() public payable {
        stake[msg.sender] += msg.value;
    }

    function list(bytes32 name, address code) public payable {
        require(msg.value == listingFee);
        require(strategies[name] == address(0));
        strategies[name] = code;
        emit Listed(name, code);
    }

    function rebalance(bytes32 name) public {
        require(stake[msg.sender] > 0);
        address s = strategies[name];
        require(s.delegatecall(bytes4(keccak256("step()")))); // defect: 1E
    }

    function leave() public {
        uint v = stake[msg.sender];
        stake[msg.sender] = 0;
        msg.sender.send(v); // defect: 3A
    }
}
