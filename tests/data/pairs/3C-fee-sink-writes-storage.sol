// Fees go by send to a sink whose receive writes storage and runs out of gas; the fix calls a payable function.
pragma solidity 0.8.39;

contract FeeSink {
    address public immutable dao;
    mapping(address => uint256) public bySource;
    constructor(address d) { dao = d; }
    receive() external payable { record(); }

    function flush() external {
        (bool ok, ) = dao.call{value: address(this).balance}("");
        require(ok, "flush");
    }

    function record() public payable {
        bySource[msg.sender] += msg.value;
    }
}

contract Listings {
    FeeSink public immutable sink = new FeeSink(msg.sender);
    mapping(bytes32 => address) public seller;

    function list(bytes32 item) external payable {
        require(seller[item] == address(0) && msg.value == 0.01 ether, "refused");
        seller[item] = msg.sender;
        require(payable(address(sink)).send(msg.value), "fee"); //-
        sink.record{value: msg.value}(); //+
    }
}
