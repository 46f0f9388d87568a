// The batch helper delegates to an address that the caller gives; the fix delegates only to the contract itself.
pragma solidity ^0.8.17;

abstract contract Batchable {
    function batch(address host, bytes[] calldata calls) external { //-
    function batch(bytes[] calldata calls) external { //+
        address host = address(this); //+
        for (uint256 i; i < calls.length; ++i) _dispatch(host, calls[i]);
    }
    function _dispatch(address host, bytes calldata data) private {
        (bool ok, ) = host.delegatecall(data);
        require(ok, "batch failed");
    }
}

contract GaugeVotes is Batchable {
    mapping(address => uint256) public power;
    mapping(uint256 => uint256) public weight;
    constructor(uint256 supply) {
        power[msg.sender] = supply;
    }
    function give(address to, uint256 amount) external {
        power[msg.sender] -= amount;
        power[to] += amount;
    }
    function vote(uint256 gauge, uint256 amount) external {
        power[msg.sender] -= amount;
        weight[gauge] += amount;
    }
}
